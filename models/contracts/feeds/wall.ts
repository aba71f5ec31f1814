import { z } from 'zod';
import { TestStatus } from '../automation/test-runs.ts';
import { MAX_OVERDUE_HOURS, WALL_PANELS, WALL_ROTATION } from '../constants.ts';
import { EntryState } from '../landing/queue.ts';
import { Affected } from '../people/projects.ts';
import { type CallTable, event, Id, Label, Nothing, Time } from '../primitives.ts';
import { Presentation } from '../reviews/presence.ts';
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
  /** Set for a service account. */
  isAgent: z.literal(true).optional(),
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

const QueuePlace = z.object({ branch: z.string(), order: z.int(), state: EntryState, since: Time });

/** A review in a commit queue. */
export const QueuedReview = QueuePlace.extend({
  id: z.int(),
  depot: z.string(),
  title: z.string(),
  author: UserSummary,
});
export type QueuedReview = z.infer<typeof QueuedReview>;

/** How a depot's default branch stands, going by the review that brought its newest commit. */
export const BranchHealth = z.object({
  depot: z.string(),
  branch: z.string(),
  /** Of that commit. */
  time: Time,
  health: z.enum(['testsFailed', 'deployFailed', 'running', 'passing', 'untested']),
  /** Null if there is none, or the viewer may not see it. */
  review: z.object({ id: z.int(), title: z.string() }).nullable(),
});
export type BranchHealth = z.infer<typeof BranchHealth>;

export type WallPanel = (typeof WALL_PANELS)[number];

/** What a wall's owners chose. It names the panels that are off, so that a new panel shows. */
export const WallLayout = z.object({
  hidden: z
    .array(z.enum(WALL_PANELS))
    .max(WALL_PANELS.length)
    .refine((all) => new Set(all).size < WALL_PANELS.length, 'Choose at least one panel.'),
  /** A review that has waited this long stands out. */
  overdueHours: z.int().min(1).max(MAX_OVERDUE_HOURS),
});
export type WallLayout = z.infer<typeof WallLayout>;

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
  presentations: Presentation[];
  /** Those who were presenting at the snapshot. An event has only ids, so a new one takes another. */
  presenters: UserSummary[];
  /** In the order of landing. */
  queue: QueuedReview[];
  branches: BranchHealth[];
  layout: WallLayout;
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
  queued: QueuePlace.optional(),
});
export type WallReview = z.infer<typeof WallReview>;

/** A wall's copy of a depot's default branch. `people` wrote the reviews that landed lately. */
export const WallBranch = BranchHealth.pick({ depot: true, branch: true, time: true }).extend({
  people: z.array(z.string()),
  review: Placement.extend({
    id: z.int(),
    title: z.string(),
    health: BranchHealth.shape.health,
  }).nullable(),
});
export type WallBranch = z.infer<typeof WallBranch>;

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
    queued: QueuedReview.optional(),
  }),
  event('wallBranch.updated', {
    walls: Walls,
    depot: z.string(),
    previous: WallBranch.nullable(),
    current: WallBranch.nullable(),
  }),
  event('wallLayout.updated', { wall: z.string(), layout: WallLayout }),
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
    /** Set while it is in a commit queue. */
    queued: QueuedReview.optional(),
  }),
  event('wallBranch.updated', { depot: z.string(), branch: BranchHealth.nullable() }),
  event('wallLayout.updated', { layout: WallLayout }),
  event('wallPresentation.updated', { presentation: Presentation }),
  event('pairing.updated', { id: z.string(), pairing: Pairing.nullable() }),
] as const;

export const DisplayLink = z.object({
  id: z.int(),
  wall: z.string(),
  /** The further walls that it opens, which its screen shows in rotation. */
  also: z.array(z.string()).optional(),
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
    body: z.object({
      name: Label,
      also: z
        .array(WallName)
        .max(WALL_ROTATION.walls - 1)
        .optional(),
      /** How long each wall shows. */
      seconds: z.int().min(WALL_ROTATION.shortest).max(WALL_ROTATION.longest).optional(),
    }),
    reply: z.object({ links: z.array(DisplayLink.extend({ url: z.string() })) }),
  },
  'DELETE /walls/:wall/links/:id': {
    summary: 'Revoke a display link',
    params: WallParams.extend({ id: Id }),
    reply: Nothing,
  },
  'PUT /walls/:wall/layout': {
    summary: "Choose a wall's panels",
    internal: true,
    params: WallParams,
    body: WallLayout,
    reply: z.object({ layout: WallLayout }),
  },
  'GET /faces/:id/:avatar': {
    summary: "Get a picture by the random name that a wall's data gives it",
    open: true,
    params: z.object({ id: z.string(), avatar: z.string() }),
    reply: z.file(),
  },
} satisfies CallTable;
