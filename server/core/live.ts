import type { EventType, LiveEvent, StoredEvent } from '../../models/contracts/events.ts';
import type { WorkChange } from '../../models/contracts/reviews/work-change.ts';
import type { RoomKind, Snapshots } from '../../models/contracts/rooms.ts';
import type { DirectoryChange } from '../../models/rules/people/directory-change.ts';
import type { Context } from './context.ts';

export interface RoomDefinition<Snapshot> {
  /** Matches the room's name, and captures its key if it has one. */
  name: RegExp;
  /** Throws unless the room exists and the actor may see it. */
  admit(ctx: Context, key: string): unknown;
  snapshot(ctx: Context, key: string): Promise<Snapshot>;
  /**
   * Viewers who are alike may be given the same snapshot. Then `admit` and `snapshot` may look for
   * the viewer's id in the directory and in rows, or put it in a query as it is. They must make no
   * other use of it.
   */
  isShared?: true;
  /**
   * Of the directory, it shows only what follows from the viewer's rights. Without this, a change
   * outdates the room if its snapshots under the old and the new directory differ.
   */
  showsOnlyRights?: true;
  /** It shows a projection, so its snapshot waits for the projector. */
  isProjected?: true;
  /** Whether a change outdates what that comparison would miss, such as a list's later pages. */
  isOutdatedBy?(ctx: Context, key: string, change: DirectoryChange): boolean | Promise<boolean>;
  /** It shows no review, change or edit. */
  showsNoWork?: true;
  /** The one review that it is about, if any. No other work can outdate it then. */
  reviewOf?(key: string): number | null;
  /**
   * Whether a list has the work in it for someone who sees all. Without this, a room is checked and
   * outdated whenever the audience of any work changes.
   */
  lists?(ctx: Context, key: string, work: WorkChange): Promise<boolean>;
  /** Tells a viewer of a change, in place of a new snapshot. Viewers who are alike share it. */
  eventFor?(viewer: Context, change: DirectoryChange): LiveEvent;
}

export type RoomDefinitions<Kinds extends RoomKind = RoomKind> = {
  [Kind in Kinds]: RoomDefinition<Snapshots[Kind]>;
};

/** How one type of event reaches people. */
export interface Broadcast<Event extends StoredEvent> {
  rooms(data: Event['data']): string[];
  /**
   * The event as one viewer in a room gets it, or null if they get nothing. The result is shared by
   * viewers with the same key (see `access/viewer-cache-key.ts`). So this may look for the viewer's
   * id in the event and the directory, and must make no other use of that id.
   */
  present(viewer: Context, event: Event, room: string): LiveEvent | null;
}

/** An event that has no entry stays on the server. */
export type Broadcasts = { [Type in EventType]?: Broadcast<StoredEvent<Type>> };
