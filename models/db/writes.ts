import {
  type ClientSession,
  type Collection,
  type Document,
  type MongoClient,
  MongoClientBulkWriteError,
  MongoServerError,
} from 'mongodb';

/** A write that can be deferred, because nobody needs its result. */
export type Write =
  | { name: 'insertOne'; document: Document }
  | { name: 'replaceOne'; filter: Document; replacement: Document };

export interface Writes {
  rows: Collection;
  writes: Write[];
}

export async function writeToOne(session: ClientSession, { rows, writes }: Writes): Promise<void> {
  const operations = writes.map((write) =>
    write.name === 'insertOne' ? { insertOne: write } : { replaceOne: write },
  );
  await rows.bulkWrite(operations, { session });
}

/**
 * Unwraps a bulk write's error. The wrapper hides write conflicts and duplicate keys from retries.
 */
function unwrapped(error: unknown): unknown {
  if (!(error instanceof MongoClientBulkWriteError)) return error;
  const [first] = error.writeErrors.values();
  return error.cause ?? (first ? new MongoServerError(first) : error);
}

/** Writes to several collections with one command, which needs MongoDB 8.0. */
export async function writeToAll(
  client: MongoClient,
  session: ClientSession,
  all: readonly Writes[],
): Promise<void> {
  const models = all.flatMap(({ rows: { namespace }, writes }) =>
    writes.map((write) => ({ namespace, ...write })),
  );
  await client.bulkWrite(models, { session }).catch((error: unknown) => {
    throw unwrapped(error);
  });
}
