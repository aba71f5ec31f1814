import { z } from 'zod';
import { TestRun } from '../automation/test-runs.ts';
import { Affected } from '../people/projects.ts';
import { blankable, type CallTable, Time } from '../primitives.ts';

/** One test on one piece of code, however often it ran there. `flaky` is a failure, then a pass. */
export const Trial = TestRun.pick({ test: true, title: true, scope: true, per: true }).extend({
  /** The version's number, or the tree of a commit queue's candidate. */
  code: z.string(),
  outcome: z.enum(['pass', 'fail', 'flaky']),
  time: Time,
});
export type Trial = z.infer<typeof Trial>;

/** The rollup's row for one review. It holds moments, not days, so that any time zone can use it. */
export const ReviewFacts = z.object({
  id: z.int(),
  title: z.string(),
  /** With `projects`, it lets the policy judge the row as it does the review. */
  depot: z.string(),
  projects: z.array(Affected),
  author: z.string(),
  /** Null until it has left its draft. */
  requested: Time.nullable(),
  /** Each reviewer's first comment, vote or decision in each round, oldest first. */
  responses: z.array(z.object({ user: z.string(), round: z.int(), time: Time })),
  /** When the commit began that last waited in a commit queue. */
  queued: Time.nullable(),
  commit: z.object({ time: Time, lines: z.int(), queueWait: z.int().nullable() }).nullable(),
  trials: z.array(Trial),
  /** The last moment that any figure counts. */
  latest: Time,
});
export type ReviewFacts = z.infer<typeof ReviewFacts>;

export const Measure = z.enum(['firstReview', 'commit', 'rounds', 'size', 'queueWait']);
export type Measure = z.infer<typeof Measure>;

const Spread = z.object({
  count: z.int(),
  median: z.number().nullable(),
  p90: z.number().nullable(),
});
export type Spread = z.infer<typeof Spread>;

/** Of the days `from` to `to`, both included. Times are in seconds, and sizes in lines. */
const Figures = z.object({
  from: z.string(),
  to: z.string(),
  requested: z.int(),
  committed: z.int(),
  flakes: z.int(),
  measures: z.record(Measure, Spread),
});
export type Figures = z.infer<typeof Figures>;

const Interval = z.enum(['day', 'week', 'month']);
export type Interval = z.infer<typeof Interval>;

export const Insights = z.object({
  interval: Interval,
  total: Figures,
  /** Of as many days, just before. */
  previous: Figures,
  series: z.array(Figures),
  /** Busiest first. */
  reviewers: z.array(z.object({ user: z.string(), reviews: z.int(), rounds: z.int() })),
  /** The tests that flaked, worst first. */
  tests: z.array(z.object({ title: z.string(), flakes: z.int(), trials: z.int() })),
});
export type Insights = z.infer<typeof Insights>;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const Day = z.iso
  .date('Must be a date, such as 2026-03-31.')
  .refine((day) => day >= '1980' && day < '3000', 'Must be in the years 1980 to 2999.');

const Period = z.object({
  from: Day,
  to: Day,
  timeZone: blankable(z.string().refine(isTimeZone, 'Must be a time zone, such as Asia/Tokyo.')),
});
export type Period = z.infer<typeof Period>;

const InsightTable = z.enum(['periods', 'reviews', 'reviewers', 'tests']);
export type InsightTable = z.infer<typeof InsightTable>;

const params = z.object({ id: z.string() });

const figuresCall = {
  summary: 'Get the figures of a period',
  internal: true,
  params,
  query: Period,
  /** `isComplete` is false while reviews from before an upgrade are still being counted. */
  reply: z.object({ insights: Insights, isComplete: z.boolean() }),
} as const;

const exportCall = {
  summary: 'Download one table of a period as CSV',
  internal: true,
  params: params.extend({ table: InsightTable }),
  query: Period,
  reply: z.file(),
} as const;

export const insightCalls = {
  'GET /projects/:id/insights': figuresCall,
  'GET /groups/:id/insights': figuresCall,
  'GET /projects/:id/insights/:table': exportCall,
  'GET /groups/:id/insights/:table': exportCall,
} satisfies CallTable;
