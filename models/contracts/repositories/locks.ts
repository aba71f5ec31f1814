import { z } from 'zod';
import { blankable, type CallTable, event, Flag, Id, Time } from '../primitives.ts';
import { DepotParams } from './depots.ts';

/** Someone's claim on a file, on every branch of a depot. Git LFS clients take and honour these. */
export const Lock = z.object({
  id: z.int(),
  depot: z.string(),
  /** From the root of a branch. */
  path: z.string(),
  user: z.string(),
  time: Time,
});
export type Lock = z.infer<typeof Lock>;

const Locks = z.object({ locks: z.array(Lock) });

declare module '../rooms.ts' {
  interface Snapshots {
    /** Newest first. */
    locks: z.infer<typeof Locks>;
  }
}

export const lockEvents = [
  event('lock.added', { lock: Lock }),
  event('lock.removed', { lock: Lock }),
] as const;

export const lockCalls = {
  'GET /depots/:name/locks': {
    summary: "List a depot's Git LFS locks, newest first",
    params: DepotParams,
    reply: Locks,
  },
  'DELETE /depots/:name/locks/:id': {
    summary: "Release a lock of your own or, with force, someone else's",
    params: DepotParams.extend({ id: Id }),
    query: z.object({ force: blankable(Flag) }),
    reply: Locks,
  },
} satisfies CallTable;
