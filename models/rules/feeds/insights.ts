// The figures of a period, from the rollup's rows. Each counts on the day that it became known.

import type {
  Figures,
  Insights,
  Measure,
  ReviewFacts,
  Spread,
} from '../../contracts/feeds/insights.ts';
import { addDays, type Calendar, type Days, intervalFor, lengthOf, splitDays } from './calendar.ts';

export const MEASURES = ['firstReview', 'commit', 'rounds', 'size', 'queueWait'] as const;

interface Sample {
  time: number;
  value: number;
}

export function samplesOf(facts: ReviewFacts): Partial<Record<Measure, Sample>> {
  const { requested, responses, commit } = facts;
  const samples: Partial<Record<Measure, Sample>> = {};
  const [first] = responses;
  if (first && requested !== null) {
    samples.firstReview = { time: first.time, value: first.time - requested };
  }
  if (!commit) return samples;

  const { time, lines, queueWait } = commit;
  const rounds = new Set(responses.filter((one) => one.time <= time).map(({ round }) => round));
  samples.rounds = { time, value: rounds.size };
  samples.size = { time, value: lines };
  if (requested !== null && requested <= time) samples.commit = { time, value: time - requested };
  if (queueWait !== null) samples.queueWait = { time, value: queueWait };
  return samples;
}

/** The median of an even count is the mean of the middle two. The 90th percentile is by rank. */
function spreadOf(values: readonly number[]): Spread {
  const count = values.length;
  if (count === 0) return { count, median: null, p90: null };
  const sorted = values.toSorted((a, b) => a - b);
  const at = (rank: number): number => sorted[Math.ceil(rank) - 1] ?? 0;
  return { count, median: (at(count / 2) + at((count + 1) / 2)) / 2, p90: at((count * 9) / 10) };
}

type IsWithin = (time: number | null | undefined) => boolean;

export function within({ from, to }: Days, calendar: Calendar): IsWithin {
  const [start, end] = [calendar.startOf(from), calendar.startOf(addDays(to, 1))];
  return (time) => typeof time === 'number' && time >= start && time < end;
}

export function daysBefore(days: Days): Days {
  return { from: addDays(days.from, -lengthOf(days)), to: addDays(days.from, -1) };
}

function figuresFrom(rows: readonly ReviewFacts[], calendar: Calendar): (days: Days) => Figures {
  const samples = rows.map(samplesOf);
  const byMeasure = MEASURES.map((name) => ({
    name,
    all: samples.flatMap((sample) => sample[name] ?? []),
  }));
  const flakes = rows.flatMap(({ trials }) => trials.filter(({ outcome }) => outcome === 'flaky'));

  return ({ from, to }) => {
    const isWithin = within({ from, to }, calendar);
    const measures = byMeasure.map(({ name, all }) => [
      name,
      spreadOf(all.filter(({ time }) => isWithin(time)).map(({ value }) => value)),
    ]);
    return {
      from,
      to,
      requested: rows.filter(({ requested }) => isWithin(requested)).length,
      committed: rows.filter(({ commit }) => isWithin(commit?.time)).length,
      flakes: flakes.filter(({ time }) => isWithin(time)).length,
      measures: Object.fromEntries(measures),
    };
  };
}

function reviewerLoad(rows: readonly ReviewFacts[], isWithin: IsWithin): Insights['reviewers'] {
  const loads = new Map<string, { reviews: Set<number>; rounds: number }>();
  for (const { id, responses } of rows) {
    for (const { user } of responses.filter(({ time }) => isWithin(time))) {
      const { reviews = new Set<number>(), rounds = 0 } = loads.get(user) ?? {};
      loads.set(user, { reviews: reviews.add(id), rounds: rounds + 1 });
    }
  }
  return [...loads]
    .map(([user, { reviews, rounds }]) => ({ user, reviews: reviews.size, rounds }))
    .sort((a, b) => b.reviews - a.reviews || b.rounds - a.rounds || (a.user < b.user ? -1 : 1));
}

function flakyTests(rows: readonly ReviewFacts[], isWithin: IsWithin): Insights['tests'] {
  const trials = rows.flatMap((row) => row.trials).filter(({ time }) => isWithin(time));
  const tests = new Map<string, Insights['tests'][number]>();
  // In order of time, so that a renamed test has its latest title.
  for (const { test, title, outcome } of trials.sort((a, b) => a.time - b.time)) {
    const { flakes = 0, trials: count = 0 } = tests.get(test) ?? {};
    tests.set(test, { title, flakes: flakes + Number(outcome === 'flaky'), trials: count + 1 });
  }
  return [...tests.values()]
    .filter(({ flakes }) => flakes > 0)
    .sort((a, b) => b.flakes - a.flakes || a.trials - b.trials || (a.title < b.title ? -1 : 1));
}

export function insightsOf(rows: readonly ReviewFacts[], days: Days, calendar: Calendar): Insights {
  const figuresOf = figuresFrom(rows, calendar);
  const interval = intervalFor(days);
  const isWithin = within(days, calendar);
  return {
    interval,
    total: figuresOf(days),
    previous: figuresOf(daysBefore(days)),
    series: splitDays(days, interval).map(figuresOf),
    reviewers: reviewerLoad(rows, isWithin),
    tests: flakyTests(rows, isWithin),
  };
}
