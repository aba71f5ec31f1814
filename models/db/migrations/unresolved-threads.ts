import type { Db } from 'mongodb';

export async function countUnresolvedThreads(db: Db): Promise<void> {
  const reviews = db.collection('reviews');
  await reviews.updateMany({ _id: { $exists: true } }, { $set: { 'comments.unresolved': 0 } });
  const unresolved = {
    _id: { $exists: true },
    flags: [],
    taskState: { $ne: 'verified' },
    'context.comment': { $not: { $gt: 0 } },
    'context.review': { $exists: true },
  };
  const counts = db
    .collection('comments')
    .aggregate([
      { $match: unresolved },
      { $group: { _id: '$context.review', count: { $sum: 1 } } },
    ]);
  for await (const { _id: id, count } of counts) {
    await reviews.updateOne({ id }, { $set: { 'comments.unresolved': count } });
  }
}
