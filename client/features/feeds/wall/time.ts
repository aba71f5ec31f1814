import { useEffect, useState } from 'react';
import { DAY, HOUR, MINUTE } from '../../../../models/rules/durations.ts';
import { defineStore } from '../../../api/stores.ts';
import { locale } from '../../../ui/locale.ts';

function formatter(options: Intl.DateTimeFormatOptions): (time: number) => string {
  const format = defineStore(() => new Intl.DateTimeFormat(locale().formats, options));
  return (time) => format().format(time * 1000);
}

export const formatClock = formatter({ timeStyle: 'short' });
export const formatDate = formatter({ weekday: 'long', month: 'long', day: 'numeric' });
export const formatShortDate = formatter({ month: 'short', day: 'numeric' });
export const formatMoment = formatter({ dateStyle: 'medium', timeStyle: 'short' });

function inUnit(unit: string, length: number): (seconds: number) => string {
  const format = defineStore(
    () =>
      new Intl.NumberFormat(locale().language, {
        style: 'unit',
        unit,
        unitDisplay: 'narrow',
      }),
  );
  return (seconds) => format().format(Math.floor(seconds / length));
}

const inMinutes = inUnit('minute', MINUTE);
const inHours = inUnit('hour', HOUR);
const inDays = inUnit('day', DAY);

export function formatSpan(seconds: number): string {
  if (seconds >= DAY) return inDays(seconds);
  return seconds >= HOUR ? inHours(seconds) : inMinutes(seconds);
}

function thisMinute(): number {
  return Math.floor(Date.now() / 1000 / MINUTE) * MINUTE;
}

/**
 * The start of the current minute. It moves the clock, the waits and the days without any event.
 */
export function useMinute(): number {
  const [minute, setMinute] = useState(thisMinute);
  useEffect(() => {
    const timer = setInterval(() => setMinute(thisMinute()), 1000);
    return (): void => clearInterval(timer);
  }, []);
  return minute;
}

/** The screen's own midnight, some days after that of `time`. Not every day has 24 hours. */
export function midnight(time: number, daysLater = 0): number {
  const date = new Date(time * 1000);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater).getTime() / 1000;
}
