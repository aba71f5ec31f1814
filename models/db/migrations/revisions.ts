import { randomUUID } from 'node:crypto';
import type { Db } from 'mongodb';

/** `revisions` replaces the two cache revisions, and `rateLimits` the counts in `tallies`. */
export async function replaceCounters(db: Db): Promise<void> {
  const $set = { 'revisions.directory': randomUUID() };
  const $unset = { accountsRevision: '', directoryRevision: '' };
  await db.collection('installation').updateOne({}, { $set, $unset });
  if (await db.listCollections({ name: 'tallies' }).hasNext()) await db.dropCollection('tallies');
}
