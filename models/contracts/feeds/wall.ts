import { z } from 'zod';
import { TestStatus } from '../automation/test-runs.ts';
import { Affected } from '../people/projects.ts';
import { type CallTable, event, Id, Label, Nothing, Time } from '../primitives.ts';
import { Activity, ActivityDetails } from './activity.ts';

/** What a wall is about. It is named as the stream of the same activity is. */
const WallName = z
  .string()
  .max(190)
  .regex(/^(global|(project|group)-.+)$/, 'Must be global, project-<id> or group-<id>.');

/** A display cannot look up accounts, so a wall's data includes each person that it shows. */
export const UserSummary = z.object({
  id: z.string(),
  name: z.string(),
  avatar: z.string().nullable(),
});
export type UserSummary = z.infer<typeof UserSummary>;

/** An item of activity. `title` is that of its subject: a wall quotes no comments. */
export const WallItem = Activity.pick({
  id: true,
  type: true,
  action: true,
  change: true,
  time: true,
})
  .extend(
    ActivityDetails.pick({
      review: true,
      commit: true,
      job: true,
      name: true,
      did: true,
      count: true,
    }).shape,
  )
  .extend({ user: UserSummary, behalfOf: UserSummary.nullable(), title: z.string() });
export type WallItem = z.infer<typeof WallItem>;

export const WaitingReview = z.object({
  id: z.int(),
  title: z.string(),
  author: UserSummary,
  /** The first few of those whose turn it is. */
  turns: z.array(UserSummary),
  tests: TestStatus.nullable(),
  since: Time,
});
export type WaitingReview = z.infer<typeof WaitingReview>;

/** A shared edit that several people have open. */
export const Pairing = z.object({
  id: z.string(),
  people: z.array(UserSummary),
  path: z.string(),
  review: z.int().nullable(),
  created: Time,
});
export type Pairing = z.infer<typeof Pairing>;

/** A moment that the charts count. A first review came `within` so many seconds of the request. */
export const Milestone = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['requested', 'committed']), time: Time }),
  z.object({ kind: z.literal('reviewed'), time: Time, within: z.int() }),
]);
export type Milestone = z.infer<typeof Milestone>;

/** The milestones of a stretch of time. `reviewed` counts them by their `within`. */
export interface Tally {
  start: number;
  requested: number;
  committed: number;
  reviewed: Record<number, number>;
}

export interface Wall {
  /** The name of its project or group. */
  title: string | null;
  /** Newest first. */
  activity: WallItem[];
  /** The head of the queue, longest wait first. */
  waiting: WaitingReview[];
  waitingCount: number;
  pairings: Pairing[];
  /** By the hour, oldest first, so that a screen can add up the days of its time zone. */
  tallies: Tally[];
}

declare module '../rooms.ts' {
  interface Snapshots {
    wall: Wall;
  }
}

/** What decides which walls show a thing, and to whom. A group's wall goes by `people`. */
export const Placement = z.object({
  depot: z.string().nullable(),
  projects: z.array(Affected),
  people: z.array(z.string()),
});
export type Placement = z.infer<typeof Placement>;

/** A wall's copy of a review. `people` holds only the author. */
export const WallReview = Placement.extend({
  id: z.int(),
  title: z.string(),
  turns: z.array(z.string()),
  tests: TestStatus.nullable(),
  /** Null unless it needs review. */
  waitingSince: Time.nullable(),
  requested: Time.nullable(),
  reviewed: Time.nullable(),
  committed: Time.nullable(),
  /** The last of those three. */
  latest: Time,
});
export type WallReview = z.infer<typeof WallReview>;

const Walls = z.array(z.string());

// Each is complete as it is stored, so that sending it to a wall takes no query.
export const wallEvents = [
  event('wallItem.added', {
    walls: Walls,
    activity: Activity.pick({ topic: true, depot: true, projects: true }),
    item: WallItem,
  }),
  event('wallReview.updated', {
    walls: Walls,
    previous: WallReview.nullable(),
    review: WallReview,
    waiting: WaitingReview.nullable(),
  }),
  event('pairing.updated', {
    walls: Walls,
    id: z.string(),
    previous: Placement.nullable(),
    current: z.object({ placement: Placement, pairing: Pairing }).nullable(),
  }),
] as const;

export const wallLiveEvents = [
  event('wallItem.added', { item: WallItem }),
  event('wallReview.updated', {
    id: z.int(),
    wasWaiting: z.boolean(),
    waiting: WaitingReview.nullable(),
    /** What the charts counted for this review, and what they count now. */
    previous: z.array(Milestone),
    milestones: z.array(Milestone),
  }),
  event('pairing.updated', { id: z.string(), pairing: Pairing.nullable() }),
] as const;

export const DisplayLink = z.object({
  id: z.int(),
  wall: z.string(),
  name: z.string(),
  maker: z.string(),
  created: Time,
  /** When a screen last connected with it. */
  lastUsed: Time.nullable(),
});
export type DisplayLink = z.infer<typeof DisplayLink>;

const WallParams = z.object({ wall: WallName });

export const wallCalls = {
  'GET /walls/:wall/links': {
    summary: "List a wall's display links, newest first",
    params: WallParams,
    reply: z.object({ links: z.array(DisplayLink) }),
  },
  'POST /walls/:wall/links': {
    summary: 'Make a display link, whose address is shown only this once',
    grantsAccess: true,
    params: WallParams,
    body: z.object({ name: Label }),
    reply: z.object({ links: z.array(DisplayLink.extend({ url: z.string() })) }),
  },
  'DELETE /walls/:wall/links/:id': {
    summary: 'Revoke a display link',
    params: WallParams.extend({ id: Id }),
    reply: Nothing,
  },
  'GET /faces/:id/:avatar': {
    summary: "Get a picture by the random name that a wall's data gives it",
    open: true,
    params: z.object({ id: z.string(), avatar: z.string() }),
    reply: z.file(),
  },
} satisfies CallTable;
