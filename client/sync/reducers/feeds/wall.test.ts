import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { HOUR } from '../../../../models/rules/durations.ts';
import { HELD, longestWaitFirst } from '../../../../models/rules/feeds/wall.ts';
import {
  CHART_SECONDS,
  medianWait,
  milestonesOf,
  recount,
  totalBetween,
} from '../../../../models/rules/feeds/wall-charts.ts';
import { wallReducers } from './wall.ts';

const time = fc.option(fc.integer({ min: 0, max: 200 * HOUR }), { freq: 4 });
const review = fc.record({
  id: fc.integer({ min: 1, max: 3 * HELD.waiting }),
  since: time,
  requested: time,
  reviewed: time,
  committed: time,
});
const reviews = fc.array(review, { maxLength: 300, size: 'max' });

function snapshotOf(stored) {
  const all = [...stored.values()];
  const queue = all.filter(({ since }) => since !== null).sort(longestWaitFirst);
  const tallies = recount([], [], all.flatMap(milestonesOf));
  return {
    queue: [],
    all: queue,
    waiting: queue.slice(0, HELD.waiting),
    waitingCount: queue.length,
    tallies,
  };
}

describe('a wall, after any changes to reviews', () => {
  it('holds the head of the true queue, and the figures of a fresh snapshot', () => {
    const property = fc.property(reviews, reviews, (first, changes) => {
      const stored = new Map(first.map((one) => [one.id, one]));
      let wall = snapshotOf(stored);
      for (const changed of changes) {
        const before = stored.get(changed.id);
        stored.set(changed.id, changed);
        const data = {
          id: changed.id,
          wasWaiting: before !== undefined && before.since !== null,
          waiting: changed.since === null ? null : changed,
          previous: before ? milestonesOf(before) : [],
          milestones: milestonesOf(changed),
        };
        wall = wallReducers.wall(wall, { type: 'wallReview.updated', data });
      }
      const fresh = snapshotOf(stored);
      expect(wall.waiting.length).toBeLessThanOrEqual(HELD.waiting);
      expect(wall.waiting).toEqual(fresh.all.slice(0, wall.waiting.length));
      expect(wall.waitingCount).toBe(fresh.waitingCount);
      expect(wall.tallies).toEqual(fresh.tallies);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });
});

describe('the charts', () => {
  it('forget what is older than they reach', () => {
    const old = recount([], [], [{ kind: 'requested', time: 0 }]);
    const later = recount(old, [], [{ kind: 'committed', time: CHART_SECONDS }]);
    expect(later).toEqual([{ start: CHART_SECONDS, requested: 0, committed: 1, reviewed: {} }]);
  });

  it('give the median wait, rounded up', () => {
    const milestones = [90, 2.5 * HOUR, 900 * HOUR].flatMap((wait) =>
      milestonesOf({ requested: -wait, reviewed: 0, committed: null }),
    );
    const tallies = recount([], [], milestones);
    expect(medianWait(totalBetween(tallies, 0, HOUR))).toBe(3 * HOUR);
    expect(medianWait(totalBetween(tallies, HOUR, 2 * HOUR))).toBeNull();
  });
});
