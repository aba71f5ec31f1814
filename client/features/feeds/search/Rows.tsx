import { Spotlight } from '@mantine/spotlight';
import { t } from 'i18next';
import { type ReactNode, useEffect } from 'react';
import { matchesIn, type Word } from '../../../../models/rules/feeds/search-words.ts';
import type { Item } from './items.tsx';
import classes from './search.module.css';

export function rowId(index: number): string {
  return `palette-row-${index}`;
}

function marked(text: string, words: readonly Word[]): ReactNode[] {
  const pieces: ReactNode[] = [];
  let reached = 0;
  for (const { start, end } of matchesIn(text, words)) {
    pieces.push(text.slice(reached, start), <mark key={start}>{text.slice(start, end)}</mark>);
    reached = end;
  }
  return [...pieces, text.slice(reached)];
}

interface Props {
  items: readonly Item[];
  words: readonly Word[];
  selected: number;
  onPick(item: Item): void;
}

/** The items under the headings of their groups. */
export function Rows({ items, words, selected, onPick }: Props): ReactNode {
  // biome-ignore lint/correctness/useExhaustiveDependencies: new words start from the top again
  useEffect(() => {
    document.getElementById(rowId(selected))?.scrollIntoView({ block: 'nearest' });
  }, [selected, words]);

  function row(item: Item, index: number): ReactNode {
    return (
      <Spotlight.Action
        key={item.key}
        // Mantine keeps an action's id to itself.
        renderRoot={(props) => <button {...props} id={rowId(index)} />}
        role="option"
        aria-selected={index === selected}
        className={classes.row}
        onClick={() => onPick(item)}
      >
        <span className={classes.icon}>{item.icon}</span>
        <span className={classes.text}>
          <span dir="auto">{marked(item.title, words)}</span>
          {item.detail && <small dir="auto">{marked(item.detail, words)}</small>}
        </span>
        <span className={classes.note}>{item.note}</span>
      </Spotlight.Action>
    );
  }

  return [...new Set(items.map(({ group }) => group))].map((group) => (
    <Spotlight.ActionsGroup
      key={group}
      role="group"
      label={t(`palette.groups.${group}`)}
      aria-label={t(`palette.groups.${group}`)}
      className={classes.group}
    >
      {items.map((item, index) => item.group === group && row(item, index))}
    </Spotlight.ActionsGroup>
  ));
}
