import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import type { Range } from '../../../models/contracts/repositories/diffs.ts';
import type { Token } from '../../ui/highlight/protocol.ts';
import { HIDDEN, hiddenIn } from './hidden-characters.ts';
import classes from './lines.module.css';

const SHOWN_LENGTH = 3000;
const MORE_LENGTH = 20_000;
const LEAD_LENGTH = 200;

const HIDDEN_OR_SPACE = new RegExp(`( +|\\t|${HIDDEN.source.slice(1, -1)})`, 'u');

function mark(part: string, key: number): ReactNode {
  if (/^[ \t]/.test(part)) {
    return (
      <span key={key} className={part === '\t' ? classes.tab : classes.spaces}>
        {part}
      </span>
    );
  }
  const code = (part.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return (
    <span key={key} className={classes.hidden} title={t('diff.hiddenCharacter')} data-copy={part}>
      U+{code}
    </span>
  );
}

function withMarks(
  text: string,
  marksSpaces: boolean,
  isHidden: (offset: number) => boolean,
): ReactNode {
  const parts = text.split(marksSpaces ? HIDDEN_OR_SPACE : HIDDEN);
  if (parts.length === 1) return text;
  let offset = 0;
  return parts.map((part, index) => {
    const isMarked = index % 2 === 1 && (/^[ \t]/.test(part) || isHidden(offset));
    offset += part.length;
    return isMarked ? mark(part, index) : part;
  });
}

/** The part of a very long line that is drawn: what is near its point of interest. */
function windowOn(text: string, interest: number, extra: Range): Range {
  const first = interest + LEAD_LENGTH < SHOWN_LENGTH ? 0 : interest - LEAD_LENGTH;
  const betweenCharacters = (at: number): number =>
    (text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at;
  return {
    start: betweenCharacters(Math.max(0, first - extra.start)),
    end: betweenCharacters(Math.min(text.length, first + SHOWN_LENGTH + extra.end)),
  };
}

function More({ count, onClick }: { count: number; onClick(): void }): ReactNode {
  return (
    <button type="button" className={classes.aside} data-copy="" onClick={onClick}>
      {t('diff.restOfLine', { count })}
    </button>
  );
}

function covers(ranges: readonly Range[], at: number): boolean {
  return ranges.some(({ start, end }) => start <= at && at < end);
}

interface Props {
  text: string;
  tokens: readonly Token[];
  words: readonly Range[];
  /** What a search found. */
  found: readonly Range[];
  showsWhitespace: boolean;
}

/** Part of a line's text, cut wherever a colour or a highlight begins or ends. */
function piecesOf({ text, tokens, words, found, showsWhitespace }: Props, shown: Range): ReactNode {
  const cuts = new Set([
    shown.end,
    ...tokens.map(({ end }) => end),
    ...[...words, ...found].flatMap(({ start, end }) => [start, end]),
  ]);
  const ends = [...cuts].filter((cut) => cut > shown.start && cut <= shown.end);
  const hidden = hiddenIn(text);

  function piece(start: number, end: number): ReactNode {
    const part = text.slice(start, end);
    const changed = covers(words, start);
    // A change of whitespace alone would otherwise look like no change.
    const marksSpaces = showsWhitespace || (changed && part.trim() === '');
    const content = withMarks(part, marksSpaces, (offset) => hidden.has(start + offset));
    const color = tokens.find((token) => token.end > start)?.colour;
    const wordClass = changed ? classes.word : undefined;
    const className = covers(found, start) ? classes.found : wordClass;
    if (!color && !className) return content;
    return (
      <span key={end} style={{ color }} className={className}>
        {content}
      </span>
    );
  }

  return ends.sort((a, b) => a - b).map((end, at) => piece(ends[at - 1] ?? shown.start, end));
}

function LongCode(props: Props): ReactNode {
  const { text, words, found } = props;
  const [extra, setExtra] = useState({ start: 0, end: 0 });
  const shown = windowOn(text, (found[0] ?? words[0])?.start ?? 0, extra);
  const widen = (edge: keyof Range): void =>
    setExtra({ ...extra, [edge]: extra[edge] + MORE_LENGTH });
  return (
    <>
      {shown.start > 0 && <More count={shown.start} onClick={() => widen('start')} />}
      {piecesOf(props, shown)}
      {shown.end < text.length && (
        <More count={text.length - shown.end} onClick={() => widen('end')} />
      )}
    </>
  );
}

/** A line's text. Only a very long one needs a component, to remember how much of it shows. */
export function codeOf(props: Props): ReactNode {
  const { length } = props.text;
  return length > SHOWN_LENGTH ? (
    <LongCode {...props} />
  ) : (
    piecesOf(props, { start: 0, end: length })
  );
}
