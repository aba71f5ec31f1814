import { createHash } from 'node:crypto';
import type { AnyBulkWriteOperation, Db } from 'mongodb';
import type { Review, Version } from '../../contracts/reviews/reviews.ts';
import { withoutKeyword } from '../../rules/reviews/descriptions.ts';

const BATCH_SIZE = 500;

/** The versions that a suggestion or a shared edit is known to have made. */
async function madeInApp(db: Db, { id, depot, branch }: Review): Promise<number[]> {
  const made = await Promise.all([
    db.collection('comments').distinct('appliedIn', { topic: `reviews/${id}` }),
    db.collection('findings').distinct('findings.appliedIn', { review: id }),
    db.collection('edits').distinct('ending.version', { depot, branch, 'ending.review': id }),
  ]);
  return made.flat();
}

function viaOf(review: Review, version: Version, isMadeInApp: boolean): Version['via'] {
  if (!version.pending) return 'commit';
  if (isMadeInApp) return 'app';
  if (version.rebased) return 'update';
  return review.stack ? 'stack' : 'push';
}

async function withOrigins(db: Db, review: Review): Promise<Version[]> {
  const inApp = review.pending || review.versions.length > 2 ? await madeInApp(db, review) : [];
  const ids = review.versions.map(({ change }) => change);
  const changes = review.pending
    ? await db
        .collection('changes')
        .find({ id: { $in: ids } })
        .toArray()
    : [];
  return review.versions.map((version, index) => {
    const messages = changes.find(({ id }) => id === version.change)?.description;
    const digest = messages && createHash('sha256').update(withoutKeyword(messages)).digest('hex');
    const via = viaOf(review, version, inApp.includes(index + 1));
    return { ...version, via, ...(digest && { messageDigest: digest }) };
  });
}

/** Records how each version was made, and a hash of the description that its commits gave. */
export async function addVersionOrigins(db: Db): Promise<void> {
  const reviews = db.collection<Review>('reviews');
  const batch: AnyBulkWriteOperation<Review>[] = [];
  const unmarked = { 'versions.0.via': { $exists: false } };
  for await (const review of reviews.find(unmarked, { hint: { id: 1 } })) {
    const update = { $set: { versions: await withOrigins(db, review) } };
    batch.push({ updateOne: { filter: { id: review.id }, update } });
    if (batch.length === BATCH_SIZE) await reviews.bulkWrite(batch.splice(0));
  }
  if (batch.length > 0) await reviews.bulkWrite(batch);
}
