import type { Ambiguity } from '../../contracts/repositories/changes.ts';
import { DAY } from '../durations.ts';

/** One end of a range. A change or a time is included; a time is in seconds. */
export type Bound = { change: number } | { time: number } | { tag: string };

/** An end that is null is open. */
export interface ChangeRange {
  from: Bound | null;
  to: Bound | null;
}

const DATE = /^(\d{4})[/-](\d\d?)[/-](\d\d?)(?:[: T](\d\d?):(\d\d)(?::(\d\d))?)?$/;
const TAG = /^(?![\d/-]+$)[^\s\p{Cc}@<=>~^:?*[\\][^\s\p{Cc}~^:?*[\\]*$/u;
/** Swarm's own forms, which a tag of the same name does not displace. */
const NUMBER_OR_SLASHED_DATE = /^(\d+|\d{4}\/\d\d?\/\d\d?)$/;
const COMPARISON = /^@?(=|[<>]=?)(\d{1,15})$/;

/** From the first second that a date covers to its last, in UTC. Null if there is no such date. */
function parseDate(text: string): ChangeRange | null {
  const match = DATE.exec(text);
  if (!match) return null;
  const parts = match.slice(1).map((part) => Number(part ?? 0));
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = parts;
  const date = new Date(Date.UTC(year, month - 1, day, hour, minute, second));
  // `Date` rolls 30 February over into March.
  const exists = date.getUTCMonth() === month - 1 && hour < 24 && minute < 60 && second < 60;
  if (!exists) return null;

  const time = date.getTime() / 1000;
  const isWholeDay = match[4] === undefined;
  return { from: { time }, to: { time: isWholeDay ? time + DAY - 1 : time } };
}

type IsTag = (name: string) => boolean;

function withoutMark(term: string): string {
  return term.trim().replace(/^@/, '');
}

function numberOrDate(text: string): ChangeRange | null {
  return /^\d{1,15}$/.test(text) ? between(Number(text), Number(text)) : parseDate(text);
}

/** The tag that a term names, as `@scope/cart@1.0`, `@v2` or `@tags/80`. */
function tagIn(term: string, isTag: IsTag): string | undefined {
  const text = withoutMark(term);
  if (NUMBER_OR_SLASHED_DATE.test(text)) return undefined;
  return [text, term.trim(), text.replace(/^(refs\/)?tags\//, '')].find(isTag);
}

/** What one term means as the start of a range, and as its end. */
function parseTerm(term: string, isTag: IsTag): ChangeRange | null {
  const text = withoutMark(term);
  const known = tagIn(term, isTag);
  const other = known === undefined ? numberOrDate(text) : null;
  const tag = known ?? (TAG.test(text) ? text : null);
  return other ?? (tag === null ? null : { from: { tag }, to: { tag } });
}

/** The terms that name a tag and also read as a number or a date, with what they are taken for. */
export function ambiguitiesIn(text: string, isTag: IsTag): Ambiguity[] {
  const terms = [...new Set(text.split(',').map(withoutMark))];
  return terms
    .filter((term) => isTag(term) && numberOrDate(term))
    .map((term) => {
      if (tagIn(term, isTag)) return { term, takenAs: 'tag' };
      return { term, takenAs: parseDate(term) ? 'date' : 'number' };
    });
}

function between(first: number | null, last: number | null): ChangeRange {
  return {
    from: first === null ? null : { change: first },
    to: last === null ? null : { change: last },
  };
}

function compared(operator: string, change: number): ChangeRange {
  if (operator === '=') return between(change, change);
  const step = operator.endsWith('=') ? 0 : 1;
  return operator.startsWith('>') ? between(change + step, null) : between(null, change - step);
}

function isNow(term: string): boolean {
  return /^@?now$/i.test(term.trim());
}

/** Reads `@80`, `@=80`, `@>80`, `@80,@90`, `@2014/11/30,@now` or `@tag`. Null for bad syntax. */
export function parseRange(text: string, isTag: IsTag = () => false): ChangeRange | null {
  const [, operator, number] = COMPARISON.exec(text.trim()) ?? [];
  if (operator) return compared(operator, Number(number));

  const terms = tagIn(text, isTag) ? [text] : text.split(',');
  const [first = '', last = first] = terms;
  const end = isNow(last) ? between(null, null) : parseTerm(last, isTag);
  if (!end || terms.length > 2) return null;
  if (terms.length === 1) return { from: null, to: end.to };

  const start = isNow(first) ? null : parseTerm(first, isTag);
  return start && { from: start.from, to: end.to };
}
