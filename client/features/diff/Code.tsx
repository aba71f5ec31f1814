import { t } from 'i18next';
import { Fragment, type ReactNode, useState } from 'react';
import type { Range } from '../../../models/contracts/diffs.ts';
import { truncate } from '../../../models/rules/descriptions.ts';
import classes from './diff.module.css';
import type { Token } from './highlight/protocol.ts';

const SHOWN_LENGTH = 3000;

/** Characters that draw nothing or reorder their neighbours, and so could hide what code does. */
const HIDDEN = /((?!\t)[\p{Cc}\u2028\u2029\u200B\u202A-\u202E\u2066-\u2069\uFEFF])/u;

function withHiddenShown(text: string): ReactNode {
  if (!HIDDEN.test(text)) return text;
  return text.split(HIDDEN).map((part, index) => {
    if (index % 2 === 0) return part;
    const code = part.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: a line's text never changes
      <span key={index} className={classes.hidden} title={t('diff.hiddenCharacter')}>
        U+{code}
      </span>
    );
  });
}

interface Props {
  text: string;
  tokens: readonly Token[];
  words: readonly Range[];
}

/** A line's text, cut wherever a colour or a word highlight begins or ends. */
export function Code({ text: whole, tokens, words }: Props): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const text = showsAll ? whole : truncate(whole, SHOWN_LENGTH);
  const cuts = new Set([
    text.length,
    ...tokens.map(({ end }) => end),
    ...words.flatMap(({ start, end }) => [start, end]),
  ]);
  const ends = [...cuts].filter((cut) => cut > 0 && cut <= text.length).sort((a, b) => a - b);

  return (
    <>
      {ends.map((end, index) => {
        const start = ends[index - 1] ?? 0;
        const content = withHiddenShown(text.slice(start, end));
        const color = tokens.find((token) => token.end > start)?.colour;
        const changed = words.some((word) => word.start <= start && start < word.end);
        if (!color && !changed) return <Fragment key={end}>{content}</Fragment>;
        return (
          <span key={end} style={{ color }} className={changed ? classes.word : undefined}>
            {content}
          </span>
        );
      })}
      {text.length < whole.length && (
        <button type="button" className={classes.aside} onClick={() => setShowsAll(true)}>
          {t('diff.restOfLine', { count: whole.length - text.length })}
        </button>
      )}
    </>
  );
}
