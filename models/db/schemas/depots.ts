import type { Mirror } from '../../contracts/landing/mirrors.ts';
import type { Change } from '../../contracts/repositories/changes.ts';
import type { DepotInfo } from '../../contracts/repositories/depots.ts';
import type { Lock } from '../../contracts/repositories/locks.ts';
import type { Intent } from '../records.ts';
import { collection, IGNORE_CASE, Mixed, part, UNIQUE } from './collection.ts';

export interface StoredMirror extends Omit<Mirror, 'hasPassword' | 'hasHook'> {
  /** The user name and password, encrypted. */
  signIn: string | null;
  /** A hash of the secret in its webhook's address. */
  hook: string | null;
  /** When the timer next fetches. */
  due: Date;
  /** The large files of the commits that these lead to have been copied. */
  largeFilesAt: string[];
}

export const depotSchemas = {
  depots: collection<DepotInfo>(
    {
      name: String,
      status: String,
      archived: Boolean,
      defaultBranch: String,
      protectedBranches: [String],
      readers: Mixed,
      writers: Mixed,
      requireLogin: Boolean,
      source: String,
      progress: part({ phase: String, percent: Number }),
      error: String,
      created: Number,
    },
    [{ name: 1 }, UNIQUE],
    [{ name: 1 }, { ...UNIQUE, name: 'name_any_case', collation: IGNORE_CASE }],
  ),

  changes: collection<Change>(
    {
      id: Number,
      depot: String,
      branch: String,
      status: String,
      commit: String,
      base: String,
      hasMergedBase: Boolean,
      description: String,
      authorName: String,
      authorEmail: String,
      shelvedBy: String,
      time: Number,
      review: Number,
      holds: Mixed,
      cleanedUp: Boolean,
      lineage: [String],
    },
    [{ id: 1 }, UNIQUE],
    [
      { depot: 1, commit: 1 },
      { ...UNIQUE, partialFilterExpression: { status: 'submitted' } },
    ],
    [{ status: 1, id: -1 }],
    [{ depot: 1, status: 1, id: -1 }],
    [{ authorEmail: 1, id: -1 }, { partialFilterExpression: { status: 'submitted' } }],
    [{ authorName: 1, id: -1 }, { partialFilterExpression: { status: 'submitted' } }],
    [{ shelvedBy: 1, id: -1 }, { partialFilterExpression: { status: 'pending' } }],
    [{ review: 1 }, { partialFilterExpression: { review: { $gt: 0 } } }],
    [{ depot: 1, 'holds.id': 1 }, { partialFilterExpression: { 'holds.id': { $exists: true } } }],
    [{ depot: 1, lineage: 1 }, { partialFilterExpression: { status: 'pending' } }],
  ),

  mirrors: collection<StoredMirror>(
    {
      depot: String,
      url: String,
      username: String,
      interval: Number,
      fetched: Number,
      problem: Mixed,
      rejection: Mixed,
      rewrites: [Mixed],
      signIn: String,
      hook: String,
      due: Date,
      largeFilesAt: [String],
    },
    [{ depot: 1 }, UNIQUE],
  ),

  locks: collection<Lock>(
    { id: Number, depot: String, path: String, user: String, time: Number },
    [{ depot: 1, path: 1 }, UNIQUE],
    [{ depot: 1, id: -1 }],
  ),

  intents: collection<Intent>(
    {
      id: String,
      depot: String,
      actor: String,
      moves: [Mixed],
      outcomes: [Mixed],
      closed: Number,
      request: Mixed,
      upstream: String,
    },
    [{ id: 1 }],
    [{ depot: 1 }, UNIQUE],
  ),
};
