import { z } from 'zod';
import { MAX_VIEW_RUNS } from '../constants.ts';
import { Affected } from '../people/projects.ts';
import { event } from '../primitives.ts';

const DepotPath = z.string().max(4096);
const LineNumber = z.int().min(1);

/** What is compared, as at the end of a review's address: `v2`, `v1,2` or `v2/<commit>`. */
const Compared = z.string().regex(/^(v\d{1,9}(,\d{1,9}|\/[\da-f]{40,64})?)?$/);

/** Lines on one side of a file's diff. */
export const LineSelection = z.object({
  file: DepotPath,
  side: z.enum(['left', 'right']),
  first: LineNumber,
  last: LineNumber,
});
export type LineSelection = z.infer<typeof LineSelection>;

/** What someone is doing in a review's or a change's room. It is never history. */
export const PresenceState = z.object({
  /** The depot path being read. Null away from the files. */
  file: DepotPath.nullable(),
  /** The comment being answered or edited; `new` for a new thread. */
  typing: z.union([z.int(), z.literal('new')]).nullable(),
  selection: LineSelection.extend({ compared: Compared }).optional(),
  /** The user whose views this window wants. */
  following: z.string().max(200).optional(),
  presenting: z.literal(true).optional(),
});
export type PresenceState = z.infer<typeof PresenceState>;

const PageRoom = z.string().regex(/^(review|change):\d{1,15}$/);

export const PresenceReport = PresenceState.extend({ room: PageRoom });
export type PresenceReport = z.infer<typeof PresenceReport>;

export interface Present extends PresenceState {
  user: string;
}

/** A line of a diff, by numbers that hold in every mode. Without any, it is the file's header. */
const Address = z.object({
  leftLine: LineNumber.optional(),
  rightLine: LineNumber.optional(),
  baseLine: LineNumber.optional(),
});

export const DiffSpot = Address.extend({ file: DepotPath });
export type DiffSpot = z.infer<typeof DiffSpot>;

/** What a window shows, in terms that do not depend on its size or its diff mode. */
export const View = z.object({
  compared: Compared,
  tab: z.enum(['files', 'comments', 'timeline']),
  /** The first row in sight, with the share of it that has scrolled out. Null at the page's top. */
  top: DiffSpot.extend({ hidden: z.number().min(0).max(1) }).nullable(),
  /** The line that is selected or pointed at. A smaller window must show this one. */
  focus: DiffSpot.nullable(),
  /** The unbroken runs of lines in sight. */
  runs: z.array(z.object({ file: DepotPath, first: Address, last: Address })).max(MAX_VIEW_RUNS),
  /** The comment that is being read. */
  comment: z.int().nullable(),
});
export type View = z.infer<typeof View>;

export const ViewReport = z.object({ room: PageRoom, view: View });
export type ViewReport = z.infer<typeof ViewReport>;

export interface LeaderView extends ViewReport {
  user: string;
}

export interface ClientPresenceMessages {
  /** Counts for a room that the socket is subscribed to, and until it leaves that room. */
  presence(report: PresenceReport): void;
  view(report: ViewReport): void;
}

export interface ServerPresenceMessages {
  /** Everyone in the room, each once, whenever that changes. */
  presence(update: { room: string; people: Present[] }): void;
  /** Only to the windows that follow that user. */
  view(update: LeaderView): void;
}

export const Presentation = z.object({
  review: z.int(),
  title: z.string(),
  /** Empty once it is over. */
  presenters: z.array(z.string()),
});
export type Presentation = z.infer<typeof Presentation>;

declare module '../rooms.ts' {
  interface Snapshots {
    /** Who has each review open, and who presents it, by its id. Empty lists are left out. */
    viewers: Record<'reviews' | 'presenters', Record<number, string[]>>;
  }
}

const viewers = { review: z.int(), users: z.array(z.string()), presenters: z.array(z.string()) };
const scope = { depot: z.string(), projects: z.array(Affected) };

/** They are never stored: each process makes them from the rows of presence. */
export const viewerEvents = [
  event('viewers.changed', { ...viewers, ...scope }),
  event('presentation.changed', {
    presentation: Presentation,
    ...scope,
    author: z.string(),
    /** The review's author and reviewers, with the members of its groups. */
    invited: z.array(z.string()),
    walls: z.array(z.string()),
  }),
] as const;

export const viewerLiveEvents = [event('viewers.changed', viewers)] as const;
