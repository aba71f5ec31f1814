import { randomBytes, randomUUID } from 'node:crypto';
import type { Db } from 'mongodb';
import { markCarriedPasses } from './migrations/carried-passes.ts';
import { closeCredentialedDepots } from './migrations/closed-depots.ts';
import { addEditLists } from './migrations/edits.ts';
import { markImportedChanges } from './migrations/imported-changes.ts';
import { addListKeys } from './migrations/list-keys.ts';
import { makeGramsPlain } from './migrations/plain-grams.ts';
import { confirmProjects } from './migrations/privacy.ts';
import { adoptRequirements } from './migrations/requirements.ts';
import { replaceCounters } from './migrations/revisions.ts';
import { type Seal, sealCalls } from './migrations/sealed-calls.ts';
import { addSignInTimes } from './migrations/sign-in-times.ts';
import { addTopics } from './migrations/topics.ts';
import { countUnresolvedThreads } from './migrations/unresolved-threads.ts';
import { addVersionOrigins } from './migrations/version-origins.ts';

export interface Migration {
  name: string;
  /** Runs again from its start if the process dies in it, so it must be safe to repeat. */
  up(db: Db, seal: Seal): Promise<void>;
}

/** The stored format is the number of these that have run. Append only; never edit a released one. */
export const migrations: readonly Migration[] = [
  {
    name: '001-installation',
    async up(db: Db): Promise<void> {
      const installation = {
        id: randomUUID(),
        setupToken: randomBytes(24).toString('base64url'),
        requireLogin: false,
        accountsRevision: 0,
      };
      await db
        .collection('installation')
        .updateOne({}, { $setOnInsert: installation }, { upsert: true });
    },
  },
  // The first release had format 2, so there is no data of format 1 to convert.
  { name: '002-lists', up: () => Promise.resolve() },
  { name: '003-edits', up: addEditLists },
  { name: '004-version-origins', up: addVersionOrigins },
  { name: '005-requirements', up: adoptRequirements },
  { name: '006-closed-depots', up: closeCredentialedDepots },
  { name: '007-privacy', up: confirmProjects },
  { name: '008-sign-in-times', up: addSignInTimes },
  { name: '009-sealed-calls', up: sealCalls },
  { name: '010-topics', up: addTopics },
  { name: '011-revisions', up: replaceCounters },
  { name: '012-carried-passes', up: markCarriedPasses },
  { name: '013-unresolved-threads', up: countUnresolvedThreads },
  { name: '014-list-keys', up: addListKeys },
  { name: '015-imported-changes', up: markImportedChanges },
  { name: '016-plain-grams', up: makeGramsPlain },
];

export function storedFormat(db: Db): Promise<number> {
  return db.collection('migrations').countDocuments();
}

/** Runs the migrations that have not run yet, in order. The caller holds a lease. */
export async function migrate(
  db: Db,
  seal: Seal,
  list: readonly Migration[] = migrations,
): Promise<void> {
  const { MongoDBStorage, Umzug } = await import('umzug');
  const umzug = new Umzug({
    migrations: list.map(({ name, up }) => ({ name, up: () => up(db, seal) })),
    storage: new MongoDBStorage({ collection: db.collection('migrations') }),
    logger: undefined,
  });
  await umzug.up();
}
