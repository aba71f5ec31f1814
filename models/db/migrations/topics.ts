import type { AnyBulkWriteOperation, Collection, Db, Document } from 'mongodb';
import { commentTopic, topicsIn } from '../../rules/topics.ts';

const BATCH_SIZE = 500;

async function tag(rows: Collection, topicsOf: (row: Document) => string[]): Promise<void> {
  const batch: AnyBulkWriteOperation[] = [];
  for await (const row of rows.find({ topics: { $exists: false } })) {
    const update = { $set: { topics: topicsOf(row) } };
    batch.push({ updateOne: { filter: { _id: row._id }, update } });
    if (batch.length === BATCH_SIZE) await rows.bulkWrite(batch.splice(0));
  }
  if (batch.length > 0) await rows.bulkWrite(batch);

  // The index on `topics` replaces those that looked into the copies themselves.
  for (const index of Object.keys(await rows.indexInformation())) {
    if (/^(data|result)\./.test(index)) await rows.dropIndex(index);
  }
}

/** Tags the events and stored replies that have not yet expired. */
export async function addTopics(db: Db): Promise<void> {
  await tag(db.collection('events'), ({ data, actor }) => topicsIn(data, actor));
  await tag(db.collection('requests'), ({ id, result }) => [
    ...topicsIn(result, id.slice(0, id.indexOf(':'))),
    // The reply to publishing drafts has only the comments' ids, but its fingerprint has their text.
    ...(Array.isArray(result?.published) ? result.published.map(commentTopic) : []),
  ]);
}
