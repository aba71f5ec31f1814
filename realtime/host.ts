import type { IncomingHttpHeaders } from 'node:http';
import type { LiveEvent, StoredEvent } from '../models/contracts/events.ts';
import type { Present } from '../models/contracts/reviews/presence.ts';
import type { RoomRefusal, Snapshot } from '../models/contracts/rooms.ts';
import type { ClusterTime } from '../models/db/database.ts';

/** Whom a socket signed in as. */
export interface Identity {
  user: string;
  expires?: Date;
  /** A screen that watches on the user's authority, but is not them. It has no part in presence. */
  onlyWatches?: boolean;
}

export type RoomEvent = LiveEvent & { room: string };

export interface RoomPeople {
  room: string;
  people: Present[];
}

/** Access checks and snapshots, which the server passes in. `Viewer` is its own business. */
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
  snapshot(viewer: Viewer, room: string): Promise<{ result: Snapshot; time: ClusterTime }>;
  roomsOf(event: StoredEvent): string[];
  /** Viewers who are to see the same get the same object, which is then encoded once. */
  present(viewer: Viewer, room: string, event: StoredEvent): RoomEvent | null;
  explain(error: unknown): RoomRefusal;
}
