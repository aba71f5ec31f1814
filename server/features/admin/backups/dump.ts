// Each collection is one file of BSON documents, end to end, as `mongodump` writes them.
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { BSON, type ClientSession, type Db, type Document } from 'mongodb';
import { hasCode, Unavailable } from '../../../core/errors.ts';

/** These collections describe running processes and cached zips, so a backup leaves them out. */
const PASSING = [
  'leases',
  'processes',
  'presence',
  'leaderViews',
  'online',
  'cursors',
  'rateLimits',
  'archives',
  'moveJournal',
];
const SNAPSHOT_TOO_OLD = '239';
/** Small enough that decoding one batch holds up no request. */
const BATCH_BYTES = 256 * 1024;
const BATCH_ROWS = 200;

export async function collectionsOf(db: Db): Promise<string[]> {
  const collections = await db.listCollections({ type: 'collection' }).toArray();
  return collections.map(({ name }) => name).filter((name) => !name.startsWith('system.'));
}

export async function dump(db: Db, session: ClientSession, folder: string): Promise<void> {
  await mkdir(folder);
  try {
    for (const name of await collectionsOf(db)) {
      if (PASSING.includes(name)) continue;
      const file = join(folder, `${name}.bson`);
      let count = 0;
      await pipeline(
        db.collection(name).find({}, { session, batchSize: BATCH_ROWS, promoteValues: false }),
        async function* encode(rows: AsyncIterable<Document>): AsyncGenerator<Uint8Array> {
          for await (const row of rows) {
            count++;
            yield BSON.serialize(row);
          }
        },
        createWriteStream(file),
      );
      for await (const rows of batchesIn(file)) count -= rows.length;
      if (count !== 0) throw new Unavailable(`The backup of ${name} cannot be read back whole.`);
    }
  } catch (error) {
    if (!hasCode(error, SNAPSHOT_TOO_OLD)) throw error;
    throw new Unavailable(
      "Reading the database took longer than MongoDB's minSnapshotHistoryWindowInSeconds. Raise that.",
    );
  }
}

async function* batchesIn(file: string): AsyncGenerator<Document[]> {
  let rest = Buffer.alloc(0);
  for await (const chunk of createReadStream(file, { highWaterMark: BATCH_BYTES })) {
    rest = Buffer.concat([rest, chunk]);
    const rows: Document[] = [];
    // A document starts with its length.
    while (rest.length >= 4 && rest.length >= rest.readInt32LE()) {
      const length = rest.readInt32LE();
      rows.push(BSON.deserialize(rest.subarray(0, length), { promoteValues: false }));
      rest = rest.subarray(length);
    }
    if (rows.length > 0) yield rows;
  }
}

/** Replaces the database's content. The next start creates the indexes. */
export async function load(db: Db, folder: string): Promise<void> {
  for (const name of await collectionsOf(db)) await db.dropCollection(name);
  for (const file of await readdir(folder)) {
    const collection = db.collection(basename(file, '.bson'));
    for await (const rows of batchesIn(join(folder, file))) await collection.insertMany(rows);
  }
}
