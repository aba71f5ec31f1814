import type { Wall, WallPanel } from '../../contracts/feeds/wall.ts';
import { DAY } from '../durations.ts';
import { medianWait, totalBetween } from './wall-charts.ts';

const TREND_DAYS = 4;

/** Where the panels go. A column's lists share its height, and the charts lie under the first. */
export interface Arrangement {
  hasBranches: boolean;
  columns: WallPanel[][];
  charts: WallPanel[];
  /** Without one, the charts' bars give way to the rows above them, and only their totals stay. */
  hasTrend: boolean;
}

/** Leaves out the panels that are off or empty. `chartsFrom` is the start of the charts' first day. */
export function arrange(wall: Wall, chartsFrom: number): Arrangement {
  const total = totalBetween(wall.tallies, chartsFrom, Number.POSITIVE_INFINITY);
  const sizes: Record<WallPanel, number> = {
    branches: wall.branches.length,
    waiting: wall.waitingCount,
    queue: wall.queue.length,
    together: wall.pairings.length + wall.presentations.length,
    activity: wall.activity.length,
    throughput: total.requested + total.committed,
    firstReview: medianWait(total) === null ? 0 : 1,
  };
  const shown = (...panels: WallPanel[]): WallPanel[] =>
    panels.filter((panel) => sizes[panel] > 0 && !wall.layout.hidden.includes(panel));

  const lists = shown('waiting', 'queue', 'together', 'activity');
  const charts = shown('throughput', 'firstReview');
  // The waiting reviews have a column to themselves. Without them, the last list has.
  const split = lists[0] === 'waiting' ? 1 : lists.length - 1;
  const first = lists.slice(0, split);
  const second = lists.slice(split);
  const columns = [first, second].filter(
    (column, index) => column.length > 0 || (index === 0 && charts.length > 0),
  );
  const days = wall.tallies.map(({ start }) => Math.floor((start - chartsFrom) / DAY));
  const hasTrend = new Set(days.filter((day) => day >= 0)).size >= TREND_DAYS;
  return { hasBranches: shown('branches').length > 0, columns, charts, hasTrend };
}
