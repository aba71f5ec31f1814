import type { Change } from '../../contracts/changes.ts';
import type { DepotInfo } from '../../contracts/depots.ts';
import type { Lock } from '../../contracts/locks.ts';
import type { Intent } from '../records.ts';
import { collection, IGNORE_CASE, Mixed, part, UNIQUE } from './collection.ts';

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
      description: String,
      authorName: String,
      authorEmail: String,
      shelvedBy: String,
      time: Number,
      review: Number,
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
    [{ depot: 1, lineage: 1 }, { partialFilterExpression: { status: 'pending' } }],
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
    },
    [{ depot: 1 }, UNIQUE],
  ),
};
