import type { AnyBulkWriteOperation, Db } from 'mongodb';
import type { Review } from '../../contracts/reviews/reviews.ts';
import { type Kind, kindOf } from '../../rules/reviews/review-counts.ts';
import { keysOf } from '../../rules/reviews/review-keys.ts';

const BATCH_SIZE = 500;

const REPLACED_INDEXES = {
  reviews: [
    'state_1_pending_1_id_-1',
    'author_1_id_-1',
    'participants.id_1_id_-1',
    'projects.id_1_id_-1',
    'versions.change_1',
    'versions.source_1',
    'updated_-1_id_-1',
    'depot_1_branch_1_id_-1',
  ],
  activity: ['streams_1_id_-1'],
  drafts: ['user_1_topic_1_order_1'],
};

export async function dropReplacedIndexes(db: Db): Promise<void> {
  for (const [name, replaced] of Object.entries(REPLACED_INDEXES)) {
    const collection = db.collection(name);
    for (const index of Object.keys(await collection.indexInformation())) {
      if (replaced.includes(index)) await collection.dropIndex(index);
    }
  }
}

export async function addReviewKeys(db: Db): Promise<void> {
  const reviews = db.collection<Review>('reviews');
  const batch: AnyBulkWriteOperation<Review>[] = [];
  for await (const review of reviews.find({ facets: { $exists: false } }, { hint: { id: 1 } })) {
    batch.push({ updateOne: { filter: { id: review.id }, update: { $set: keysOf(review) } } });
    if (batch.length === BATCH_SIZE) await reviews.bulkWrite(batch.splice(0));
  }
  if (batch.length > 0) await reviews.bulkWrite(batch);
}

export async function countReviewsByKind(db: Db): Promise<void> {
  const fields = ['depot', 'branch', 'projects', 'state', 'pending'];
  const _id = Object.fromEntries(fields.map((field) => [field, `$${field}`]));
  const groups = db
    .collection('reviews')
    .aggregate<{ _id: Kind; count: number }>([{ $group: { _id, count: { $sum: 1 } } }]);

  const counts = db.collection('reviewCounts');
  await counts.deleteMany({});
  // Two groups are one kind if only the order of their projects' fields differs.
  const writes = await groups
    .map(({ _id: group, count }) => {
      const { key, ...kind } = kindOf(group);
      const update = { $setOnInsert: kind, $inc: { count } };
      return { updateOne: { filter: { key }, update, upsert: true } };
    })
    .toArray();
  if (writes.length > 0) await counts.bulkWrite(writes);
}
