import { useInterval } from '@mantine/hooks';
import { t } from 'i18next';
import { useState } from 'react';
import type { QueueEntryView } from '../../../../models/contracts/landing/queue.ts';
import { HOUR, MINUTE } from '../../../../models/rules/durations.ts';
import { type Outlook, outlooksOf } from '../../../../models/rules/landing/queue.ts';

const TICK_MS = 5000;

export interface PlacedEntry extends QueueEntryView {
  /** From 1, among the entries of its branch that the viewer may see. */
  place: number;
  about: Outlook['about'];
  /** How long until it should land. Null if that is unknown. */
  wait: string | null;
}

function describeWait(seconds: number): string {
  if (seconds < MINUTE) return t('commitQueue.wait.soon');
  if (seconds < 2 * HOUR)
    return t('commitQueue.wait.minutes', { count: Math.round(seconds / MINUTE) });
  return t('commitQueue.wait.hours', { count: Math.round(seconds / HOUR) });
}

/** One branch's entries, with their places and waits, which count down by themselves. */
export function usePlaces(all: readonly QueueEntryView[], branch: string): PlacedEntry[] {
  const [, setTicks] = useState(0);
  useInterval(() => setTicks((ticks) => ticks + 1), TICK_MS, { autoInvoke: true });
  const now = Date.now() / 1000;
  const entries = all.filter((entry) => entry.branch === branch);
  const outlooks = outlooksOf(entries, now);
  return entries.map((entry, index) => {
    const { about = entry.state, landing = null } = outlooks[index] ?? {};
    return {
      ...entry,
      place: index + 1,
      about,
      wait: landing === null ? null : describeWait(landing - now),
    };
  });
}
