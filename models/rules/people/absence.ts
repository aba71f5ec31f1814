// A day of return is stored as the moment when it begins where it was set. That moment lies near the
// day's start in UTC, and so names the same day for readers everywhere.
import { DAY, HOUR } from '../durations.ts';

/** How long before UTC a day begins in New Zealand's summer. */
const LEAD = 13 * HOUR;

/** As `2026-03-15`. */
export function dayOfReturn(until: number): string {
  return new Date((until + LEAD) * 1000).toISOString().replace(/T.*/, '');
}

/** `localStart` is when that day begins for whoever sets it. */
export function timeOfReturn(day: string, localStart: number): number {
  const earliest = Date.parse(day) / 1000 - LEAD;
  return Math.min(Math.max(localStart, earliest), earliest + DAY - 1);
}
