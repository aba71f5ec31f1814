import type { Activity, CommentCount } from '../../../../models/contracts/feeds/activity.ts';
import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { toSeconds } from '../../../core/clock.ts';
import type { Transaction } from '../../../core/context.ts';
import { nextId } from '../../../core/ids.ts';
import { tallyComments } from '../../comments/index.ts';
import { loadReview } from '../../reviews/index.ts';
import { commentCountOf } from './comment-counts.ts';
import type { ActivityContent } from './describe.ts';
import { streamsFor } from './streams.ts';

const DESCRIPTION_LENGTH = 1000;

/** An item is as private as what it is about. */
async function projectsOf(
  tx: Transaction,
  content: ActivityContent,
  review: Review | null,
): Promise<Affected[]> {
  // The review may have gained a hold since its event was recorded.
  if (review && content.topic === `reviews/${review.id}`) return review.projects;
  if (content.type !== 'comment' || content.details.job) return content.projects;
  if (review) return review.projects;
  const change =
    content.change === null ? null : await tx.db.changes.findOne({ id: content.change });
  if (change?.status === 'pending') {
    return change.review ? (await loadReview(tx, change.review)).projects : (change.holds ?? []);
  }
  // Finding a commit's projects takes Git, so reuse those of the commit's own item.
  return (await tx.db.activity.findOne({ topic: content.topic, type: 'change' }))?.projects ?? [];
}

/** A review keeps its own count. Any other topic's changes only with a comment. */
async function commentsAfter(
  tx: Transaction,
  { type, topic }: Activity,
  review: Review | null,
): Promise<CommentCount | null> {
  if (review && topic === `reviews/${review.id}`) return commentCountOf(review);
  return type === 'comment' ? tallyComments(tx, topic) : null;
}

export async function logActivity(
  tx: Transaction,
  user: string,
  given: ActivityContent,
  moreStreams: readonly string[] = [],
): Promise<Activity> {
  const review = given.details.review ? await loadReview(tx, given.details.review) : null;
  const content = { ...given, projects: await projectsOf(tx, given, review) };
  const activity: Activity = {
    ...content,
    id: await nextId(tx, 'activity'),
    user,
    description: truncate(content.description, DESCRIPTION_LENGTH),
    streams: [...new Set([...(await streamsFor(tx, user, content, review)), ...moreStreams])],
    time: toSeconds(tx.happened),
  };
  await tx.db.activity.insert(activity);
  const comments = await commentsAfter(tx, activity, review);
  await tx.record({ type: 'activity.added', data: { activity, ...(comments && { comments }) } });
  return activity;
}
