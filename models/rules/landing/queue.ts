import type { QueueEntryView } from '../../contracts/landing/queue.ts';

type Ordered = Pick<QueueEntryView, 'branch' | 'order' | 'id'>;

/** The last part of a candidate's ref, which stands beside those of its review's versions. */
export function candidateName(number: number): string {
  return `candidate-${number}`;
}

export function inQueueOrder(one: Ordered, other: Ordered): number {
  if (one.branch !== other.branch) return one.branch < other.branch ? -1 : 1;
  return one.order - other.order || one.id - other.id;
}

/**
 * When each entry of one branch should land, if all pass. Entries are tested at the same time, but
 * land in order. Null from the first whose tests have never been timed.
 */
export function expectedLandings(
  entries: readonly QueueEntryView[],
  now: number,
): (number | null)[] {
  let latest: number | null = now;
  return entries.map(({ state, runs, expectedSeconds }) => {
    if (state === 'failing' || state === 'conflicting') return null;
    if (state === 'passed' || latest === null) return latest;
    const starts = runs.flatMap(({ status, startTime }) =>
      status === 'running' ? (startTime ?? []) : [],
    );
    const start = state === 'testing' && starts.length > 0 ? Math.max(...starts) : latest;
    latest = expectedSeconds === null ? null : Math.max(latest, start + expectedSeconds);
    return latest;
  });
}
