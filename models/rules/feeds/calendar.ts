// Days are written as 2026-03-31. They become moments only in a time zone.

import type { Interval } from '../../contracts/feeds/insights.ts';
import { DAY, MINUTE } from '../durations.ts';

/** Both days are included. */
export interface Days {
  from: string;
  to: string;
}

export const MAX_DAYS = 731;

/** The longest periods that are still charted by the day, and by the week. */
const BY_DAY_UP_TO = 45;
const BY_WEEK_UP_TO = 200;

/** Every zone's offset from UTC is a multiple of this. */
const OFFSET_STEP = 15 * MINUTE;

const MONDAY = 1;

function utcMidnight(day: string): number {
  return Date.parse(day) / 1000;
}

export function addDays(day: string, count: number): string {
  return new Date((utcMidnight(day) + count * DAY) * 1000).toISOString().slice(0, 10);
}

export function lengthOf({ from, to }: Days): number {
  return (utcMidnight(to) - utcMidnight(from)) / DAY + 1;
}

export function intervalFor(days: Days): Interval {
  if (lengthOf(days) <= BY_DAY_UP_TO) return 'day';
  return lengthOf(days) <= BY_WEEK_UP_TO ? 'week' : 'month';
}

function begins(interval: Interval, day: string): boolean {
  if (interval === 'week') return new Date(day).getUTCDay() === MONDAY;
  return interval === 'day' || day.endsWith('-01');
}

/** Cuts a period at each day, Monday or first of a month. Its ends may be partial. */
export function splitDays({ from, to }: Days, interval: Interval): Days[] {
  const parts: Days[] = [];
  for (let day = from; day <= to; day = addDays(day, 1)) {
    const last = parts.at(-1);
    if (last && !begins(interval, day)) last.to = day;
    else parts.push({ from: day, to: day });
  }
  return parts;
}

export interface Calendar {
  /** As 2026-03-31 23:59:00. */
  clockAt(time: number): string;
  dayAt(time: number): string;
  startOf(day: string): number;
}

export function calendarIn(timeZone: string): Calendar {
  // Swedish writes dates and times in ISO order.
  const format = new Intl.DateTimeFormat('sv-SE', {
    timeZone,
    dateStyle: 'short',
    timeStyle: 'medium',
  });
  const clockAt = (time: number): string => format.format(time * 1000);
  const dayAt = (time: number): string => clockAt(time).slice(0, 10);

  /** Searched for, since a change of the clocks can skip midnight itself. */
  function startOf(day: string): number {
    let before = (utcMidnight(day) - DAY) / OFFSET_STEP;
    let within = (utcMidnight(day) + DAY) / OFFSET_STEP;
    while (within - before > 1) {
      const middle = Math.floor((before + within) / 2);
      if (dayAt(middle * OFFSET_STEP) < day) before = middle;
      else within = middle;
    }
    return within * OFFSET_STEP;
  }
  return { clockAt, dayAt, startOf };
}
