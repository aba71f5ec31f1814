// Stored items follow their subject's privacy, and lose what is erased.

import type { EventData } from '../../../../models/contracts/events.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import type { Transaction } from '../../../core/context.ts';
import type { Erasure } from '../../../core/erasure.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { tallyComments } from '../../comments/index.ts';

/** Gives the items of a review, and of its pending changes, the projects that decide who sees them. */
function copyProjects({ db }: Transaction, { id, versions, projects }: Review): Promise<void> {
  const changes = versions
    .filter(({ pending }) => pending)
    .flatMap(({ change, source }) => [change, source ?? change]);
  const topics = [`reviews/${id}`, ...new Set(changes.map((change) => `changes/${change}`))];
  return db.activity.updateAll({ topic: { $in: topics } }, { $set: { projects } });
}

/** The items about a deleted or redacted comment stay, but no longer quote it. */
async function unquoteIfErased(
  tx: Transaction,
  { comment }: EventData<'comment.removed'>,
): Promise<void> {
  if (!comment.erased) return;
  const quoting = { 'details.comment': comment.id, description: { $ne: '' } };
  const comments = await tallyComments(tx, comment.topic);
  for (const item of await tx.db.activity.find(quoting)) {
    const activity = { ...item, description: '' };
    await tx.db.activity.replace({ id: item.id }, activity);
    await tx.record({ type: 'activity.updated', data: { activity, comments } });
  }
}

export const activityReactions: Reactions = {
  async 'review.added'(tx, { review }): Promise<void> {
    if (headVersion(review).source) await copyProjects(tx, review);
  },
  async 'review.updated'(tx, { review, cause, projectsChanged }): Promise<void> {
    const tookInChange = cause.kind === 'versionAdded' && headVersion(review).source;
    if (projectsChanged || tookInChange) await copyProjects(tx, review);
  },
  'change.held': ({ db }, { change, holds }) =>
    db.activity.updateAll({ topic: `changes/${change}` }, { $set: { projects: holds } }),
  'comment.updated': unquoteIfErased,
  'comment.removed': unquoteIfErased,
};

export async function eraseActivity(
  { db }: Transaction,
  { review, topics }: Erasure,
): Promise<void> {
  await db.activity.delete({ topic: { $in: topics } });
  // The items of its commits stay.
  await db.activity.updateAll(
    { streams: `review-${review}`, 'details.review': review },
    { $unset: { 'details.review': '' } },
  );
}
