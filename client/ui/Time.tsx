import { t } from 'i18next';
import type { ReactNode } from 'react';
import { proxy, useSnapshot } from 'valtio';
import type { TimeDisplay } from '../../models/contracts/reviews/reading.ts';
import { DAY, HOUR, MINUTE } from '../../models/rules/durations.ts';
import { browserFact, useIsHydrated } from '../api/browser-facts.ts';
import { usePreferences } from '../api/preferences.ts';
import { defineStore } from '../api/stores.ts';
import { locale } from './locale.ts';
import classes from './ui.module.css';

const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ['year', 365 * DAY],
  ['month', 30 * DAY],
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
];

const relative = defineStore(
  () => new Intl.RelativeTimeFormat(locale().language, { style: 'narrow' }),
);

/** A format takes milliseconds to make, so each waits until it is needed. */
function dateFormat(options: Intl.DateTimeFormatOptions): (date: Date | number) => string {
  const format = defineStore(() => {
    const timeZone = browserFact('timeZone') ?? undefined;
    return new Intl.DateTimeFormat(locale().formats, { timeZone, ...options });
  });
  return (date) => format().format(date);
}

const absolute = dateFormat({ dateStyle: 'medium', timeStyle: 'short' });
const stamp = dateFormat({ dateStyle: 'short', timeStyle: 'short' });
const day = dateFormat({ dateStyle: 'medium' });
const exact = dateFormat({ dateStyle: 'short', timeStyle: 'medium' });

const calendarDay = dateFormat({ dateStyle: 'medium', timeZone: 'UTC' });

/** For a day like `2026-03-15`, which is the same everywhere. */
export function formatCalendarDay(date: string): string {
  return calendarDay(Date.parse(date) || 0);
}

export function formatDay(at: number): string {
  return day(at * 1000);
}

/** One timer for every time on the page. */
const clock = defineStore(() => proxy({ now: Date.now() / 1000 }));

export function startClock(): void {
  setInterval(() => {
    clock().now = Date.now() / 1000;
  }, 20_000);
}

function ago(seconds: number): string {
  const [unit, length] = UNITS.find(([, size]) => seconds >= size) ?? [];
  return unit && length
    ? relative().format(-Math.floor(seconds / length), unit)
    : t('common.justNow');
}

/** A time as someone with this preference sees it. */
export function formatTime(at: number, display: TimeDisplay, now = Date.now() / 1000): string {
  return display === 'Timestamp' ? stamp(at * 1000) : ago(now - at);
}

export function Time({ at }: { at: number }): ReactNode {
  const { now } = useSnapshot(clock());
  const { time_display } = usePreferences();
  const knowsTimeZone = useIsHydrated();
  const date = new Date(at * 1000);
  // A commit can claim any date at all.
  if (Number.isNaN(date.getTime())) return null;
  return (
    <time
      className={classes.time}
      data-display={time_display}
      dateTime={date.toISOString()}
      title={knowsTimeZone ? absolute(date) : undefined}
      // The server's clock differs a little.
      suppressHydrationWarning
    >
      {formatTime(at, time_display, now)}
    </time>
  );
}

/** To the second, whatever the viewer prefers: for logs, and for what is still to come. */
export function Timestamp({ at }: { at: number }): ReactNode {
  const date = new Date(at * 1000);
  return (
    <time className={classes.time} dateTime={date.toISOString()}>
      {exact(date)}
    </time>
  );
}
