import { z } from 'zod';
import { blankable, type CallTable, IdParams, Paging, Time } from './primitives.ts';

export const ActivityAction = z.enum([
  'requested',
  'updated files in',
  'voted up',
  'voted down',
  'cleared their vote on',
  'approved',
  'rejected',
  'archived',
  'requested revisions to',
  'requested further review of',
  'commented on',
  'commented on the description for',
  'replied to a comment on',
  'edited a comment on',
  'liked a comment on',
  'archived comment on',
  'unarchived comment on',
  'opened an issue on',
  'reopened an issue on',
  'addressed an issue on',
  'verified an issue on',
  'cleared an issue on',
  'committed',
]);
export type ActivityAction = z.infer<typeof ActivityAction>;

export const ActivityType = z.enum(['review', 'comment', 'change']);

/** The parts of `target` as data, for readers who word it in their own language. */
export const ActivityDetails = z.object({
  review: z.int().optional(),
  version: z.int().optional(),
  /** The comment that `description` quotes. */
  comment: z.int().optional(),
  path: z.string().optional(),
  line: z.int().optional(),
  branch: z.string().optional(),
  /** How many changes, where one item stands for a large push. */
  count: z.int().optional(),
});
export type ActivityDetails = z.infer<typeof ActivityDetails>;

export const Activity = z.object({
  id: z.int(),
  type: ActivityType,
  user: z.string(),
  /** The author, when someone else committed their work. */
  behalfOf: z.string().nullable(),
  action: ActivityAction,
  target: z.string(),
  preposition: z.enum(['for', 'into']),
  description: z.string(),
  topic: z.string(),
  depot: z.string(),
  change: z.int(),
  depotFile: z.string().nullable(),
  details: ActivityDetails,
  url: z.string(),
  streams: z.array(z.string()),
  time: Time,
});
export type Activity = z.infer<typeof Activity>;

export const ActivityFilter = Paging.extend({
  stream: blankable(z.string()),
  type: blankable(ActivityType),
});
export type ActivityFilter = z.infer<typeof ActivityFilter>;

export const ActivityPage = z.object({ activity: z.array(Activity), lastSeen: z.int().nullable() });
export type ActivityPage = z.infer<typeof ActivityPage>;

export const activityCalls = {
  'GET /activity': {
    summary: 'List activity, newest first',
    query: ActivityFilter,
    reply: ActivityPage,
  },
  'GET /reviews/:id/activity': {
    summary: "List a review's activity, newest first",
    params: IdParams,
    query: Paging,
    reply: ActivityPage,
  },
} satisfies CallTable;
