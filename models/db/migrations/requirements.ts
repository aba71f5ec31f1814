import { randomUUID } from 'node:crypto';
import type { Db } from 'mongodb';
import type { Review } from '../../contracts/reviews/reviews.ts';

/** Format 2 stored an approval only if each branch needed its own. The rest come from activity. */
async function recordApprovals(db: Db): Promise<void> {
  const reviews = db.collection<Review>('reviews');
  const approved = { state: 'approved', pending: true, approvals: { $size: 0 } } as const;
  for await (const { id, versions } of reviews.find(approved, { hint: { id: 1 } })) {
    const item = await db
      .collection('activity')
      .findOne(
        { topic: `reviews/${id}`, action: 'approved' },
        { sort: { id: -1 }, hint: { topic: 1 } },
      );
    if (!item) continue;
    const approval = { user: item.user, version: item.details.version ?? versions.length };
    await reviews.updateOne({ id }, { $set: { approvals: [approval] } });
  }
}

/** Format 2 had one deployment for all of a review's projects, so it is listed under no project. */
async function listDeployments(db: Db): Promise<void> {
  const shared = { project: '', startTime: { $last: '$versions.time' } };
  await db
    .collection('reviews')
    .updateMany(
      { deployment: { $type: 'object', $not: { $type: 'array' } } },
      [{ $set: { deployment: [{ $mergeObjects: ['$deployment', shared] }] } }],
      { hint: { id: 1 } },
    );
}

async function dateRuns(db: Db): Promise<void> {
  await db
    .collection('testRuns')
    .updateMany(
      { status: 'running', updated: null },
      [{ $set: { updated: { $ifNull: ['$startTime', 0] } } }],
      { hint: { id: 1 } },
    );
}

/** Queues a recheck of open reviews, which may lack test runs, turns and projects. */
async function recheckReviews(db: Db): Promise<void> {
  const depots = await db
    .collection('reviewCounts')
    .distinct('depot', { tab: 'opened', count: { $gt: 0 } });
  const tasks = [
    ...depots.map((depot) => ({ type: 'projects.check', payload: { depot } })),
    ...(depots.length > 0 ? [{ type: 'turns.check', payload: {} }] : []),
  ];
  for (const task of tasks) {
    const waiting = { id: randomUUID(), actor: null, due: new Date(), attempts: 0 };
    await db.collection('tasks').updateOne(task, { $setOnInsert: waiting }, { upsert: true });
  }
}

export async function adoptRequirements(db: Db): Promise<void> {
  await recordApprovals(db);
  await listDeployments(db);
  await dateRuns(db);
  await recheckReviews(db);
}
