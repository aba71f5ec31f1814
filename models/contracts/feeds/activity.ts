import { z } from 'zod';
import { ACTIVITY_TYPES } from '../constants.ts';
import { Affected, AffectedMap } from '../people/projects.ts';
import {
  blankable,
  type CallTable,
  Flag,
  forSwarm,
  Id,
  IdParams,
  Label,
  listOf,
  MultilineText,
  Paging,
  Time,
} from '../primitives.ts';
import { CalledOff } from '../reviews/readiness.ts';

export const ActivityAction = z.enum([
  'requested',
  'updated files in',
  'rebased',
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
  'updated description of',
  'changed target of',
  'dismissed an objection on',
  'bypassed the branch rules for',
  'changed author of',
  'joined',
  'left',
  'edited reviewers on',
  'made their vote required on',
  'made their vote optional on',
  'disabled notifications on',
  're-enabled notifications on',
  'drafted',
  'started a test for',
  'running tests for',
  'passed tests for',
  'failed tests for',
  'automatically approved',
  'called off the commit of',
  'created',
  'modified',
  'updated',
  'deleted',
  'reported',
]);
export type ActivityAction = z.infer<typeof ActivityAction>;

export const ActivityType = z.enum(ACTIVITY_TYPES);
export type ActivityType = z.infer<typeof ActivityType>;

/** The parts of `target` as data, for readers who word it in their own language. */
export const ActivityDetails = z.object({
  review: z.int().optional(),
  version: z.int().optional(),
  /** The commit of the change that it is about. */
  commit: z.string().optional(),
  /** The number of a job. */
  job: z.int().optional(),
  /** The comment that `description` quotes. */
  comment: z.int().optional(),
  path: z.string().optional(),
  line: z.int().optional(),
  branch: z.string().optional(),
  /** The name of a project, a workflow or a test. */
  name: z.string().optional(),
  /** The reviewers who were taken off. */
  removed: z.array(z.string()).optional(),
  /** The users and groups that it is meant for, as by a mention or an assignment. */
  addressees: z.array(z.string()).optional(),
  /** Why a commit when ready was called off. */
  reason: CalledOff.shape.reason.optional(),
  /** With this result the tests began to fail, or ceased to. */
  turned: z.boolean().optional(),
  /** How many changes, where one item stands for a large push. */
  count: z.int().optional(),
  /** Of what a program has reported: its own type, its verb, and where its `name` leads. */
  kind: z.string().optional(),
  did: z.string().optional(),
  link: z.string().optional(),
});
export type ActivityDetails = z.infer<typeof ActivityDetails>;

export const Activity = z.object({
  id: z.int(),
  type: ActivityType,
  /** Empty for what a test runner or Waggle itself did. */
  user: z.string(),
  /** The author, when someone else committed their work. */
  behalfOf: z.string().nullable(),
  action: ActivityAction,
  target: z.string(),
  preposition: z.enum(['for', 'into']),
  description: z.string(),
  topic: z.string(),
  depot: z.string().nullable(),
  change: z.int().nullable(),
  projects: z.array(Affected),
  depotFile: z.string().nullable(),
  details: ActivityDetails,
  url: z.string(),
  streams: z.array(z.string()),
  time: Time,
});
export type Activity = z.infer<typeof Activity>;

/** Open, then archived. */
export const CommentCount = z.tuple([z.int(), z.int()]);
export type CommentCount = z.infer<typeof CommentCount>;

export const ActivityView = Activity.extend({
  /** Of its topic, at the time of the call. */
  comments: CommentCount.optional(),
  projects: AffectedMap,
  /** The name of a page and its parameters or, for what a program has reported, an address. */
  link: forSwarm(z.union([z.string(), z.tuple([z.string(), z.record(z.string(), z.unknown())])])),
  followers: forSwarm(z.array(z.string())),
});
export type ActivityView = z.infer<typeof ActivityView>;

/** An item that a program reports: "`user` `action` `target`". */
export const Report = z.object({
  type: Label,
  user: Label,
  action: Label,
  target: Label,
  topic: blankable(Label),
  description: blankable(MultilineText),
  change: blankable(Id),
  streams: blankable(listOf(Label).refine((all) => all.length <= 100, 'At most 100 fit.')),
  link: blankable(z.string().trim().max(2048)),
});
export type Report = z.infer<typeof Report>;

export const ActivityFilter = Paging.extend({
  stream: blankable(z.string()),
  type: blankable(ActivityType),
  change: blankable(Id),
  /** Stands for the caller's personal stream. */
  followed: blankable(Flag),
});
export type ActivityFilter = z.infer<typeof ActivityFilter>;

export const ActivityPage = z.object({
  activity: z.array(ActivityView),
  lastSeen: z.int().nullable(),
  totalCount: forSwarm(z.int()),
});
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
