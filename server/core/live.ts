import type { EventType, LiveEvent, StoredEvent } from '../../models/contracts/events.ts';
import type { RoomKind, Snapshots } from '../../models/contracts/rooms.ts';
import type { Context } from './context.ts';

export interface RoomDefinition<Snapshot> {
  /** Matches the room's name, and captures its key if it has one. */
  name: RegExp;
  /** Throws unless the room exists and the actor may see it. */
  admit(ctx: Context, key: string): unknown;
  snapshot(ctx: Context, key: string): Promise<Snapshot>;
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
