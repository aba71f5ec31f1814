// The tables of the CSV export. Their headings are for programs too, so they are not translated.

import type { InsightTable, Measure } from '../../../../models/contracts/feeds/insights.ts';
import {
  insightsOf,
  MEASURES,
  samplesOf,
  within,
} from '../../../../models/rules/feeds/insights.ts';
import type { Cell } from './csv.ts';
import type { Selection } from './queries.ts';

const HEADINGS: Record<Measure, string> = {
  firstReview: 'first_review_seconds',
  commit: 'commit_seconds',
  rounds: 'rounds',
  size: 'lines',
  queueWait: 'queue_wait_seconds',
};

const STATISTICS = ['count', 'median', 'p90'] as const;

function periods({ rows, days, calendar }: Selection): Cell[][] {
  const spreads = MEASURES.flatMap((name) => STATISTICS.map((statistic) => ({ name, statistic })));
  const headings = spreads.map(({ name, statistic }) => `${HEADINGS[name]}_${statistic}`);
  return [
    ['from', 'to', 'requested', 'committed', 'flakes', ...headings],
    ...insightsOf(rows, days, calendar).series.map((figures) => [
      { moment: figures.from },
      { moment: figures.to },
      ...[figures.requested, figures.committed, figures.flakes],
      ...spreads.map(({ name, statistic }) => figures.measures[name][statistic]),
    ]),
  ];
}

function reviews({ rows, days, calendar }: Selection): Cell[][] {
  const isWithin = within(days, calendar);
  const lines = rows.flatMap((row) => {
    const times = [row.requested, row.responses[0]?.time, row.commit?.time];
    if (!times.some(isWithin)) return [];
    const samples = samplesOf(row);
    const moments = times.map((time) => (time ? { moment: calendar.clockAt(time) } : null));
    const values = MEASURES.map((name) => samples[name]?.value ?? null);
    return [[row.id, row.title, row.author, ...moments, ...values]];
  });
  const headings = MEASURES.map((name) => HEADINGS[name]);
  return [
    ['review', 'title', 'author', 'requested', 'first_review', 'committed', ...headings],
    ...lines,
  ];
}

function reviewers({ rows, days, calendar }: Selection): Cell[][] {
  const loads = insightsOf(rows, days, calendar).reviewers;
  return [
    ['reviewer', 'reviews', 'rounds'],
    ...loads.map((load) => [load.user, load.reviews, load.rounds]),
  ];
}

function tests({ rows, days, calendar }: Selection): Cell[][] {
  const flaky = insightsOf(rows, days, calendar).tests;
  return [
    ['test', 'flakes', 'trials'],
    ...flaky.map(({ title, flakes, trials }) => [title, flakes, trials]),
  ];
}

export const TABLES: Record<InsightTable, (selection: Selection) => Cell[][]> = {
  periods,
  reviews,
  reviewers,
  tests,
};
