// The charts hold counts, never reviews, so their size does not grow with a team's activity.

import type { Milestone, Tally, WallReview } from '../../contracts/feeds/wall.ts';
import { DAY, HOUR, MINUTE } from '../durations.ts';

export const CHART_DAYS = 14;

/** A day more than is drawn, which covers every time zone and a change of the clocks. */
export const CHART_SECONDS = (CHART_DAYS + 1) * DAY;

/** Where midnight falls within one, as in India, that hour counts for the day that it began in. */
const TALLY_SECONDS = HOUR;

/** A wait is rounded up to one of these or, past the last, to whole weeks. */
const WAITS = [
  ...[1, 2, 5, 10, 15, 20, 30, 45].map((count) => count * MINUTE),
  ...[1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20].map((count) => count * HOUR),
  ...[1, 2, 3, 4, 5, 7, 10].map((count) => count * DAY),
];

function roundedWait(seconds: number): number {
  return WAITS.find((wait) => seconds <= wait) ?? Math.ceil(seconds / (7 * DAY)) * 7 * DAY;
}

export function milestonesOf({ requested, reviewed, committed }: WallReview): Milestone[] {
  const milestones: Milestone[] = [];
  if (requested !== null) milestones.push({ kind: 'requested', time: requested });
  if (requested !== null && reviewed !== null) {
    milestones.push({
      kind: 'reviewed',
      time: reviewed,
      within: roundedWait(reviewed - requested),
    });
  }
  if (committed !== null) milestones.push({ kind: 'committed', time: committed });
  return milestones;
}

function emptyTally(start: number): Tally {
  return { start, requested: 0, committed: 0, reviewed: {} };
}

function counting(tally: Tally, milestone: Milestone, step: 1 | -1): Tally {
  if (milestone.kind !== 'reviewed') {
    return { ...tally, [milestone.kind]: tally[milestone.kind] + step };
  }
  const { [milestone.within]: count = 0, ...others } = tally.reviewed;
  const remaining = count + step;
  const reviewed = remaining > 0 ? { ...others, [milestone.within]: remaining } : others;
  return { ...tally, reviewed };
}

function isEmpty({ requested, committed, reviewed }: Tally): boolean {
  return requested <= 0 && committed <= 0 && Object.keys(reviewed).length === 0;
}

/** The tallies with some milestones taken out and others put in. The oldest fall off the end. */
export function recount(
  tallies: readonly Tally[],
  removed: readonly Milestone[],
  added: readonly Milestone[],
): Tally[] {
  const byStart = new Map(tallies.map((tally) => [tally.start, tally]));
  function count(milestone: Milestone, step: 1 | -1): void {
    const start = milestone.time - (milestone.time % TALLY_SECONDS);
    byStart.set(start, counting(byStart.get(start) ?? emptyTally(start), milestone, step));
  }
  for (const milestone of removed) count(milestone, -1);
  for (const milestone of added) count(milestone, 1);

  const kept = [...byStart.values()].filter((tally) => !isEmpty(tally));
  kept.sort((a, b) => a.start - b.start);
  const newest = kept.at(-1)?.start ?? 0;
  return kept.filter(({ start }) => start > newest - CHART_SECONDS);
}

/** The sum of the tallies from `start` up to, but not including, `end`. */
export function totalBetween(tallies: readonly Tally[], start: number, end: number): Tally {
  const total = emptyTally(start);
  for (const tally of tallies) {
    if (tally.start < start || tally.start >= end) continue;
    total.requested += tally.requested;
    total.committed += tally.committed;
    for (const [within, count] of Object.entries(tally.reviewed)) {
      total.reviewed[Number(within)] = (total.reviewed[Number(within)] ?? 0) + count;
    }
  }
  return total;
}

/** The wait within which half of the first reviews came; null if there were none. */
export function medianWait({ reviewed }: Tally): number | null {
  // An object lists its integer keys in rising order.
  const counts = Object.entries(reviewed);
  let remaining = counts.reduce((sum, [, count]) => sum + count, 0) / 2;
  for (const [within, count] of counts) {
    remaining -= count;
    if (remaining <= 0) return Number(within);
  }
  return null;
}
