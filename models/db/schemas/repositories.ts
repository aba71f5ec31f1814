import { z } from 'zod';
import { Time } from '../../contracts/primitives.ts';
import { Change } from '../../contracts/repositories/changes.ts';
import { DepotInfo } from '../../contracts/repositories/depots.ts';
import { ArchiveStatus } from '../../contracts/repositories/files.ts';
import { Lock } from '../../contracts/repositories/locks.ts';
import { DAY } from '../../rules/durations.ts';
import type { Outcome, PointerMove } from '../records.ts';
import { collection, hotCollection, IGNORE_CASE, UNIQUE } from './collection.ts';

declare module '../records.ts' {
  interface TaskPayloads {
    'archive.build': { digest: string };
  }
}

/** A write to a depot that has begun. It is stored so that a crash cannot leave it half done. */
const Intent = z.object({
  id: z.string(),
  depot: z.string(),
  actor: z.string().nullable(),
  moves: z.array(z.custom<PointerMove>()),
  outcomes: z.array(z.custom<Outcome>()),
  /** How many of the outcomes are recorded. */
  closed: z.int(),
  /** What to answer if the request behind it is retried. */
  request: z.object({ key: z.string(), fingerprint: z.string(), result: z.unknown() }).nullable(),
  /** How far the moves have come at a mirror's upstream. Null if they do not go there. */
  upstream: z.enum(['asked', 'taken']).nullable(),
});
export type Intent = z.infer<typeof Intent>;

/** The moves of one finished write, kept while a backup lists refs. */
const JournalEntry = z.object({
  backup: z.string(),
  /** Null in the one row that turns the journal on. */
  depot: z.string().nullable(),
  number: z.int(),
  moves: z.array(z.custom<PointerMove>()),
  at: z.date(),
});
export type JournalEntry = z.infer<typeof JournalEntry>;

const ArchiveRecord = ArchiveStatus.extend({
  depot: z.string(),
  commit: z.string(),
  /** Set if `commit` was written only for the archive: the commit that its files come from. */
  source: z.string().optional(),
  path: z.string(),
  filename: z.string(),
  /** When it was last requested. */
  wanted: Time,
});
export type ArchiveRecord = z.infer<typeof ArchiveRecord>;

const ShortLinkRecord = z.object({
  id: z.string(),
  /** A URL without its origin, so that it survives a change of the site's address. */
  target: z.string(),
});

export const repositorySchemas = {
  depots: collection(
    DepotInfo,
    [{ name: 1 }, UNIQUE],
    [{ name: 1 }, { ...UNIQUE, name: 'name_any_case', collation: IGNORE_CASE }],
  ),

  changes: hotCollection(
    Change,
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

  locks: collection(Lock, [{ depot: 1, path: 1 }, UNIQUE], [{ depot: 1, id: -1 }]),

  intents: collection(Intent, [{ id: 1 }], [{ depot: 1 }, UNIQUE]),

  moveJournal: hotCollection(
    JournalEntry,
    [{ depot: 1, backup: 1, number: 1 }, UNIQUE],
    [{ at: 1 }, { expireAfterSeconds: DAY }],
  ),

  archives: collection(ArchiveRecord, [{ digest: 1 }, UNIQUE], [{ wanted: 1 }]),

  shortLinks: collection(ShortLinkRecord, [{ id: 1 }, UNIQUE], [{ target: 1 }, UNIQUE]),
};
