import '@mantine/spotlight/styles.layer.css';
import { CloseButton, Input, VisuallyHidden } from '@mantine/core';
import { createSpotlightStore, Spotlight } from '@mantine/spotlight';
import { t } from 'i18next';
import { Ellipsis, Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useState } from 'react';
import { useNavigate } from 'react-router';
import type { SearchResult } from '../../../../models/contracts/feeds/search.ts';
import { holdsAll, queryWords } from '../../../../models/rules/feeds/search-words.ts';
import { FailureState } from '../../../ui/States.tsx';
import { type Item, itemOf } from './items.tsx';
import { Rows, rowId } from './Rows.tsx';
import classes from './search.module.css';
import { useCodeItems } from './use-code-items.tsx';
import { useCommands } from './use-commands.tsx';
import { useResults } from './use-results.ts';

const FEW = 5;
const MANY = 50;
const MAX_LENGTH = 200;
const LIST_ID = 'palette-rows';

function fillsAGroup(results: readonly SearchResult[]): boolean {
  return results.some(({ kind }, index) => results[index + FEW - 1]?.kind === kind);
}

/** It keeps the selection itself: Spotlight's does not follow rows that arrive from a server. */
export function Palette({ onClose }: { onClose(): void }): ReactNode {
  const navigate = useNavigate();
  const go = (url: string): void => void navigate(url);
  const [store] = useState(() => {
    const opened = createSpotlightStore();
    opened.updateState((state) => ({ ...state, opened: true }));
    return opened;
  });
  const [text, setText] = useState('');
  const [max, setMax] = useState(FEW);
  const [chosen, setChosen] = useState<string | null>(null);
  const [isEnterWaiting, setEnterWaiting] = useState(false);

  const words = useMemo(() => queryWords(text), [text]);
  const { data, failure, reload, isBehind } = useResults(text, max);
  const results = data?.results ?? [];
  const commands = useCommands(go).filter(({ title, keywords = '' }) =>
    words.length === 0 ? text.trim() === '' : holdsAll(`${title} ${keywords}`, words),
  );
  const items = [...commands, ...results.map((result) => itemOf(result, go))];
  if (max === FEW && fillsAGroup(results)) {
    const title = t('palette.more');
    items.push({ key: 'more', group: 'more', icon: <Ellipsis />, title, run: () => setMax(MANY) });
  }
  const code = useCodeItems(text, go);
  // They arrive last, so they stand last and move no other row.
  items.push(...code.items);
  const selected = Math.max(
    0,
    items.findIndex(({ key }) => key === chosen),
  );

  function pick(item: Item | undefined): void {
    if (item && item.group !== 'more') onClose();
    item?.run();
  }

  useEffect(() => {
    if (!isEnterWaiting || isBehind) return;
    setEnterWaiting(false);
    // Closing renders at once, which React allows only outside an effect.
    queueMicrotask(() => pick(items[0]));
  });

  function type(typed: string): void {
    setText(typed);
    setMax(FEW);
    setChosen(null);
    setEnterWaiting(false);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      event.preventDefault();
      const step = event.key === 'ArrowDown' ? 1 : -1;
      setChosen(items.at((selected + step) % items.length)?.key ?? null);
    } else if (event.key === 'Enter') {
      event.preventDefault();
      // If Enter comes before the results, wait and take the first result for the whole text.
      if (isBehind && chosen === null && commands.length === 0) setEnterWaiting(true);
      else pick(items[selected]);
    }
  }

  const nothing = t(isBehind || code.isBehind ? 'palette.searching' : 'palette.nothing');
  return (
    <Spotlight.Root
      store={store}
      shortcut={null}
      closeOnActionTrigger={false}
      onSpotlightClose={() => queueMicrotask(onClose)}
      returnFocus={false}
      size={640}
      radius={10}
      yOffset="min(80px, 8vw)"
      xOffset={12}
      overlayProps={{ backgroundOpacity: 0.35 }}
      transitionProps={{ duration: 0 }}
      classNames={{ content: classes.palette }}
      attributes={{ content: { 'aria-label': t('palette.title') } }}
    >
      <Input
        autoFocus
        data-autofocus
        data-palette
        role="combobox"
        aria-label={t('palette.title')}
        aria-expanded={items.length > 0}
        aria-controls={LIST_ID}
        aria-activedescendant={items.length > 0 ? rowId(selected) : undefined}
        placeholder={t('palette.placeholder')}
        variant="unstyled"
        size="lg"
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        maxLength={MAX_LENGTH}
        classNames={{ input: classes.input }}
        leftSection={<Search />}
        rightSection={<CloseButton aria-label={t('common.close')} onClick={onClose} />}
        rightSectionPointerEvents="all"
        value={text}
        onChange={(event) => type(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div
        id={LIST_ID}
        role="listbox"
        tabIndex={-1}
        aria-label={t('palette.results')}
        aria-busy={isBehind}
        hidden={items.length === 0}
        className={classes.rows}
      >
        <Rows items={items} words={words} selected={selected} onPick={pick} />
      </div>
      {failure && <FailureState failure={failure} onRetry={reload} />}
      <div role="status">
        {items.length === 0 && !failure && <p className={classes.status}>{nothing}</p>}
        {items.length > 0 && !isBehind && (
          <VisuallyHidden>{t('palette.count', { count: items.length })}</VisuallyHidden>
        )}
        {data?.partial && <p className={classes.status}>{t('palette.partial')}</p>}
      </div>
    </Spotlight.Root>
  );
}
