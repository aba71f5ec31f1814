import { z } from 'zod';
import { Mirror } from '../../contracts/landing/mirrors.ts';
import { QueueEntry } from '../../contracts/landing/queue.ts';
import type { CommitRequest } from '../records.ts';
import { collection, UNIQUE } from './collection.ts';

const StoredMirror = Mirror.omit({ hasPassword: true, hasHook: true }).extend({
  /** The user name and password, encrypted. */
  signIn: z.string().nullable(),
  /** A hash of the secret in its webhook's address. */
  hook: z.string().nullable(),
  /** When the timer next fetches. */
  due: z.date(),
  /** The large files of these commits and their ancestors have been copied. */
  largeFilesAt: z.array(z.string()),
});
export type StoredMirror = z.infer<typeof StoredMirror>;

/** A commit that an entry would move its branch to. It has a ref for as long as the entry is stored. */
const Candidate = z.object({
  number: z.int(),
  /** The version of the review that it was built from. */
  version: z.int(),
  /** A hash of the message that it was given, if that is no longer the one of the request. */
  rewording: z.string().optional(),
  /** The head of the branch, or the candidate of the entry ahead. */
  onto: z.string(),
  commit: z.string(),
  tree: z.string(),
  /** The uncommitted reviews whose work it has. Only whoever sees them all may fetch it. */
  reviews: z.array(z.int()),
});
export type Candidate = z.infer<typeof Candidate>;

const StoredEntry = QueueEntry.extend({
  request: z.custom<CommitRequest>(),
  /** Oldest first. A runner may still be fetching an earlier one. */
  candidates: z.array(Candidate),
  /** Its review has left the queue, and its refs are yet to be deleted. */
  hasLeft: z.boolean(),
});
export type StoredEntry = z.infer<typeof StoredEntry>;

export const landingSchemas = {
  queueEntries: collection(
    StoredEntry,
    [{ id: 1 }, UNIQUE],
    [{ depot: 1, branch: 1, order: 1 }],
    [{ review: 1 }],
  ),

  mirrors: collection(StoredMirror, [{ depot: 1 }, UNIQUE]),
};
