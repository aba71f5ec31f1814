import { DAY } from '../durations.ts';

/** One end of a range. A change or a time is included; a time is in seconds. */
export type Bound = { change: number } | { time: number } | { tag: string };

/** An end that is null is open. */
export interface ChangeRange {
  from: Bound | null;
  to: Bound | null;
}

const DATE = /^(\d{4})\/(\d\d?)\/(\d\d?)(?:[: ](\d\d?):(\d\d)(?::(\d\d))?)?$/;
const TAG = /^(?![\d/-]+$)[^\s\p{Cc}@<=>~^:?*[\\]+$/u;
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

/** What one term means as the start of a range, and as its end. */
function parseTerm(term: string): ChangeRange | null {
  const text = term.trim().replace(/^@/, '');
  if (/^\d{1,15}$/.test(text)) return between(Number(text), Number(text));
  return parseDate(text) ?? (TAG.test(text) ? { from: { tag: text }, to: { tag: text } } : null);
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
export function parseRange(text: string): ChangeRange | null {
  const [, operator, number] = COMPARISON.exec(text.trim()) ?? [];
  if (operator) return compared(operator, Number(number));

  const terms = text.split(',');
  const [first = '', last = first] = terms;
  const end = isNow(last) ? between(null, null) : parseTerm(last);
  if (!end || terms.length > 2) return null;
  if (terms.length === 1) return { from: null, to: end.to };

  const start = isNow(first) ? null : parseTerm(first);
  return start && { from: start.from, to: end.to };
}
