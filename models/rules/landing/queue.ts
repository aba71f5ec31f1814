import type { EntryState, QueueEntryView } from '../../contracts/landing/queue.ts';
import { MINUTE } from '../durations.ts';

type Ordered = Pick<QueueEntryView, 'branch' | 'order' | 'id'>;

/** The last part of a candidate's ref, which stands beside those of its review's versions. */
export function candidateName(number: number): string {
  return `candidate-${number}`;
}

export function inQueueOrder(one: Ordered, other: Ordered): number {
  if (one.branch !== other.branch) return one.branch < other.branch ? -1 : 1;
  return one.order - other.order || one.id - other.id;
}

/** Whether a test has taken so much longer than it last did that its end cannot be foreseen. */
export function isOverdue(elapsed: number, expectedSeconds: number): boolean {
  return elapsed > expectedSeconds + Math.max(expectedSeconds, MINUTE);
}

export interface Outlook {
  /** What to say of it. `next` has passed, with nothing ahead. */
  about: EntryState | 'next' | 'overdue' | 'outage';
  /** When it should land, if all pass. */
  landing: number | null;
}

/**
 * The outlook of each entry of one branch. Entries are tested at the same time, but land in order.
 * So no time is given from the first that is stuck, or whose tests have never been timed.
 */
export function outlooksOf(entries: readonly QueueEntryView[], now: number): Outlook[] {
  let latest: number | null = now;
  return entries.map(({ state, since, runs, expectedSeconds, outage }, index) => {
    if (outage) latest = null;
    if (state === 'failing' || state === 'conflicting') return { about: state, landing: null };
    if (outage) return { about: 'outage', landing: null };
    if (state === 'passed') return { about: index === 0 ? 'next' : state, landing: latest };

    const starts = runs.flatMap(({ status, startTime }) =>
      status === 'running' ? (startTime ?? []) : [],
    );
    const started = state === 'testing' && starts.length > 0 ? Math.max(...starts) : null;
    const isLate =
      started !== null && expectedSeconds !== null && isOverdue(now - started, expectedSeconds);
    // The first in sight starts at once, unless it is behind a review that the viewer may not see.
    const isHeld = index === 0 && state === 'waiting' && isOverdue(now - since, 0);
    latest =
      latest === null || expectedSeconds === null || isLate || isHeld
        ? null
        : Math.max(latest, (started ?? latest) + expectedSeconds);
    return { about: isLate ? 'overdue' : state, landing: latest };
  });
}
