import { describe, expect, it } from 'vitest';
import { DAY, HOUR, MINUTE } from '../durations.ts';
import { calendarIn, splitDays } from './calendar.ts';
import { insightsOf } from './insights.ts';
import { factsOf, roundAt, withResponse, withResult } from './review-facts.ts';

/** A moment of 2026, in UTC. */
const at = (text: string) => Date.parse(`2026-${text.replace(' ', 'T')}:00Z`) / 1000;

/** Plays one review's life through the steps that the projection takes. */
function play(id: number, ...steps: [when: string, what: string, detail?: unknown][]) {
  const review = { id, description: '', projects: [], author: 'ann', versions: [], draft: true };
  const push = (more) => review.versions.push({ pending: true, difference: 1, ...more });
  push({});
  let facts = null;
  for (const [when, what, detail] of steps) {
    const time = at(when);
    if (what === 'requested') review.draft = false;
    if (what === 'revised') push({});
    if (what === 'rebased') push({ difference: 0 });
    if (what === 'queued') review.commitStatus = { start: time, queued: true };
    if (what === 'committed') {
      const complexity = { lines_added: detail - 3, lines_edited: 2, lines_deleted: 1 };
      push({ pending: false, complexity });
      const start = review.commitStatus?.start ?? time;
      review.commitStatus = { status: 'Committed', start, end: time };
    }
    facts = factsOf(review, facts, time);
    const version = review.versions.length;
    if (what === 'reviewed') {
      facts = withResponse(facts, { user: detail, round: roundAt(review, version), time });
    }
    if (what === 'pass' || what === 'fail') {
      const run = { test: detail, title: detail, scope: [], per: null, status: what, version };
      facts = withResult(facts, run, time);
    }
  }
  return facts;
}

// New York's clocks go forward on 8 March, and Kolkata is five and a half hours ahead of UTC.
const MONTH = [
  // Requested on 1 March in Kolkata, and in February in the other two zones.
  play(
    1,
    ['02-28 18:45', 'requested'],
    ['03-01 02:45', 'reviewed', 'bob'], // After 8 h. Still February in New York.
    ['03-02 18:45', 'committed', 10], // After 2 d, and one round.
  ),
  play(
    2,
    ['03-06 09:00', 'drafted'],
    ['03-06 10:00', 'reviewed', 'cat'], // A draft waits for nobody.
    ['03-08 04:30', 'requested'],
    ['03-08 05:30', 'reviewed', 'bob'], // After 1 h.
    ['03-08 05:40', 'reviewed', 'bob'],
    ['03-08 06:00', 'fail', 'unit'],
    ['03-08 07:00', 'revised'],
    ['03-08 08:00', 'pass', 'unit'], // A fix, and no flake.
    ['03-08 09:00', 'reviewed', 'bob'],
    ['03-08 10:00', 'rebased'],
    ['03-08 11:00', 'reviewed', 'cat'], // Still the second round.
    ['03-09 04:10', 'queued'],
    ['03-09 04:30', 'committed', 200], // After 1 d. The 9th in New York only by summer time.
  ),
  play(
    3,
    ['03-16 12:00', 'requested'],
    ['03-16 12:10', 'fail', 'unit'],
    ['03-16 12:20', 'pass', 'unit'], // A flake.
    ['03-16 12:20', 'pass', 'lint'],
    ['03-16 15:00', 'reviewed', 'cat'], // After 3 h.
    ['03-16 17:50', 'queued'],
    ['03-16 18:00', 'committed', 40], // After 6 h.
    ['03-17 09:00', 'reviewed', 'dan'], // Load, but no further round.
  ),
  play(
    4,
    ['03-31 18:15', 'requested'],
    ['03-31 18:45', 'reviewed', 'bob'], // After 30 min. April in Kolkata.
    ['04-01 02:15', 'committed', 6], // After 8 h. March only in New York.
  ),
];

const MARCH = { from: '2026-03-01', to: '2026-03-31' };
const marchIn = (zone: string) => insightsOf(MONTH, MARCH, calendarIn(zone));
const spread = (count, median, p90) => ({ count, median, p90 });

describe('a scripted month', () => {
  it('has these figures in UTC', () => {
    const { total, previous, reviewers, tests } = marchIn('UTC');
    expect(total).toEqual({
      ...{ ...MARCH, requested: 3, committed: 3, flakes: 1 },
      measures: {
        firstReview: spread(4, 2 * HOUR, 8 * HOUR), // 0.5, 1, 3 and 8 h
        commit: spread(3, DAY, 2 * DAY), // 6, 24 and 48 h
        rounds: spread(3, 1, 2),
        size: spread(3, 40, 200),
        queueWait: spread(2, 15 * MINUTE, 20 * MINUTE),
      },
    });
    expect(previous).toMatchObject({ from: '2026-01-29', to: '2026-02-28', requested: 1 });
    expect(reviewers).toEqual([
      { user: 'bob', reviews: 3, rounds: 4 },
      { user: 'cat', reviews: 2, rounds: 2 },
      { user: 'dan', reviews: 1, rounds: 1 },
    ]);
    expect(tests).toEqual([{ title: 'unit', flakes: 1, trials: 3 }]);
  });

  it('has these in New York', () => {
    const { total, reviewers } = marchIn('America/New_York');
    expect(total).toMatchObject({ requested: 3, committed: 4 });
    expect(total.measures).toMatchObject({
      firstReview: spread(3, HOUR, 3 * HOUR), // 0.5, 1 and 3 h
      commit: spread(4, 16 * HOUR, 2 * DAY), // 6, 8, 24 and 48 h
      size: spread(4, 25, 200), // 6, 10, 40 and 200
    });
    expect(reviewers[0]).toEqual({ user: 'bob', reviews: 2, rounds: 3 });
  });

  it('has these in Kolkata', () => {
    const { total } = marchIn('Asia/Kolkata');
    expect(total).toMatchObject({ requested: 4, committed: 3 });
    expect(total.measures.firstReview).toEqual(spread(3, 3 * HOUR, 8 * HOUR)); // 1, 3 and 8 h
  });

  it.each([
    ['UTC', [8, 16, 31], [2, 9, 16]],
    ['America/New_York', [7, 16, 31], [2, 9, 16, 31]],
    ['Asia/Kolkata', [1, 8, 16, 31], [3, 9, 16]],
    ['Pacific/Kiritimati', [1, 8, 17], [3, 9, 17]],
  ])('puts requests and commits on the days of %s', (zone, requested, committed) => {
    const { series } = marchIn(zone);
    const daysWith = (name) => series.flatMap((day, index) => (day[name] ? index + 1 : []));
    expect([daysWith('requested'), daysWith('committed')]).toEqual([requested, committed]);
  });
});

describe('a calendar', () => {
  it('begins a day that has no midnight', () => {
    expect(calendarIn('America/Havana').startOf('2026-03-08')).toBe(at('03-08 05:00'));
  });

  it('cuts weeks on Mondays and months on the first', () => {
    const days = { from: '2026-02-26', to: '2026-03-10' };
    const starts = (interval) => splitDays(days, interval).map(({ from }) => from.slice(5));
    expect(starts('week')).toEqual(['02-26', '03-02', '03-09']);
    expect(starts('month')).toEqual(['02-26', '03-01']);
  });
});
