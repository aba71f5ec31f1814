import { z } from 'zod';
import { Affected } from '../people/projects.ts';
import { event } from '../primitives.ts';

/** What someone is doing in a review's or a change's room. It is never history. */
export const PresenceState = z.object({
  /** The depot path being read. Null away from the files. */
  file: z.string().max(4096).nullable(),
  /** The comment being answered or edited; `new` for a new thread. */
  typing: z.union([z.int(), z.literal('new')]).nullable(),
});
export type PresenceState = z.infer<typeof PresenceState>;

export const PresenceReport = PresenceState.extend({
  room: z.string().regex(/^(review|change):\d{1,15}$/),
});
export type PresenceReport = z.infer<typeof PresenceReport>;

export interface Present extends PresenceState {
  user: string;
}

export interface ClientPresenceMessages {
  /** Counts for a room that the socket is subscribed to, and until it leaves that room. */
  presence(report: PresenceReport): void;
}

export interface ServerPresenceMessages {
  /** Everyone in the room, each once, whenever that changes. */
  presence(update: { room: string; people: Present[] }): void;
}

declare module '../rooms.ts' {
  interface Snapshots {
    /** Who has each review open, by its id, for lists. Reviews that nobody has open are left out. */
    viewers: { reviews: Record<number, string[]> };
  }
}

const viewers = { review: z.int(), users: z.array(z.string()) };

/** It is never stored: each process makes it from the rows of presence. */
export const viewerEvents = [
  event('viewers.changed', { ...viewers, depot: z.string(), projects: z.array(Affected) }),
] as const;

export const viewerLiveEvents = [event('viewers.changed', viewers)] as const;
