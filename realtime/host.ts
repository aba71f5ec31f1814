import type { IncomingHttpHeaders } from 'node:http';
import type { LiveEvent, StoredEvent } from '../models/contracts/events.ts';
import type { Present } from '../models/contracts/reviews/presence.ts';
import type { WorkChange } from '../models/contracts/reviews/work-change.ts';
import type { RoomRefusal, Snapshot } from '../models/contracts/rooms.ts';
import type { ClusterTime } from '../models/db/database.ts';

/** The user that a socket has authenticated as. */
export interface Identity {
  user: string;
  expires?: Date;
  /** Set for a display that watches with the user's rights. It takes no part in presence. */
  onlyWatches?: boolean;
}

export type RoomEvent = LiveEvent & { room: string };

export interface RoomPeople {
  room: string;
  people: Present[];
}

export interface Opened<Viewer> {
  viewer: Viewer;
  snapshot: Snapshot;
  /** The snapshot and the viewer's rights reflect every commit up to this one. */
  time: ClusterTime;
}

/** What a change of the directory means for a subscription whose viewer keeps their rights. */
export interface Followed<Viewer> {
  viewer: Viewer;
  event: RoomEvent | null;
  /** The room may look different now, which `differs` can tell. */
  mayDiffer: boolean;
}

/** Access checks and snapshots, which the server passes in. `Viewer` is opaque here. */
export interface RoomHost<Who extends Identity, Viewer> {
  acceptsOrigin(headers: IncomingHttpHeaders): boolean;
  /** Null for someone anonymous. Throws if credentials are wrong. */
  identify(handshake: {
    headers: IncomingHttpHeaders;
    auth: object;
    address: string;
  }): Promise<Who | null>;
  /** Throws unless they may see the room now. */
  admit(who: Who | null, room: string): Promise<Viewer>;
  /** The same, with a snapshot that is taken after the call. */
  open(who: Who | null, room: string): Promise<Opened<Viewer>>;
  /** Null if the change behind `event` concerns the viewer's own rights. */
  followDirectory(
    who: Who | null,
    viewer: Viewer,
    room: string,
    event: StoredEvent,
  ): Promise<Followed<Viewer> | null>;
  /** If not, the viewer may still see the room, and it looks as it did. */
  isConcernedBy(work: WorkChange, viewer: Viewer, room: string): boolean | Promise<boolean>;
  /** Whether the room would look different to a viewer in any of their earlier states. */
  differs(room: string, earlier: readonly Viewer[], viewer: Viewer): Promise<boolean>;
  /** The room that hears who comes and goes in the others. */
  viewersRoom: string;
  /** Who is in a room now, or who presents there, as an event. Null if no other room has interest. */
  trafficIn(
    room: string,
    ofPresenters: boolean,
  ): Promise<{ result: StoredEvent | null; time: ClusterTime }>;
  roomsOf(event: StoredEvent): string[];
  /** Viewers who see the same event get the same object, so that it is encoded once. */
  present(viewer: Viewer, room: string, event: StoredEvent): RoomEvent | null;
  explain(error: unknown): RoomRefusal;
}
