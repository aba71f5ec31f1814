import type { Comment, Topic } from '../../../../models/contracts/comments/comments.ts';
import type { CommentCause, EventData } from '../../../../models/contracts/events.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { isArchived } from '../../../../models/rules/comments/comments.ts';
import { mentionsIn } from '../../../../models/rules/comments/mentions.ts';
import { isUnresolved } from '../../../../models/rules/comments/threads.ts';
import { usersIn } from '../../../../models/rules/people/principals.ts';
import { withMoreReviewers } from '../../../../models/rules/reviews/reviewers.ts';
import { withParticipant } from '../../../../models/rules/reviews/reviews.ts';
import { now } from '../../../core/clock.ts';
import type { Transaction } from '../../../core/context.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { resolveMentions } from './mentions.ts';
import { loadReview } from './queries.ts';
import { checkRequiredReviewers } from './requirements.ts';
import { saveReview } from './store.ts';

const CHANGES_COUNTS: CommentCause[] = [
  'opened',
  'reopened',
  'addressed',
  'verified',
  'cleared',
  'archived',
  'unarchived',
  'answered',
  'deleted',
];

/** Who wrote the comments that a reply stands under. */
async function writersAbove(tx: Transaction, reply: Comment): Promise<string[]> {
  const id = reply.context.comment;
  const parent = id ? await tx.db.comments.findOne({ id }) : null;
  return parent ? [parent.user, ...(await writersAbove(tx, parent))] : [];
}

function countsWith(counts: Review['comments'], added: Comment): Review['comments'] {
  if (isArchived(added)) return { ...counts, archived: counts.archived + 1 };
  return {
    ...counts,
    open: counts.open + 1,
    openTasks: counts.openTasks + Number(added.taskState === 'open'),
    unresolved: counts.unresolved + Number(!added.context.comment && isUnresolved({ root: added })),
  };
}

/** Adding is by far the most common change, so it raises the counts instead of recounting. */
async function countAdded(
  tx: Transaction,
  { comment, quiet }: EventData<'comment.added'>,
): Promise<void> {
  if (comment.context.review === undefined) return;
  const current = await loadReview(tx, comment.context.review);
  const comments = countsWith(current.comments, comment);
  const mentions = await resolveMentions(tx, current, mentionsIn(comment.body));
  const joined = withMoreReviewers(withParticipant(current, comment.user), mentions);
  checkRequiredReviewers(tx, 'body', current, joined);
  const cause: ReviewCause = quiet
    ? { kind: 'recounted' }
    : {
        kind: 'commented',
        answered: await writersAbove(tx, comment),
        mentioned: usersIn(mentions.map(({ id }) => id)),
      };
  await saveReview(tx, current, { ...joined, comments, updated: comment.time }, cause);
}

export async function countComments(tx: Transaction, topic: Topic): Promise<Review['comments']> {
  // A deleted comment stays for as long as it has replies.
  const standing = { topic, erased: { $ne: 'deleted' as const } };
  return {
    open: await tx.db.comments.count({ ...standing, flags: [] }),
    archived: await tx.db.comments.count({ ...standing, flags: ['closed'] }),
    openTasks: await tx.db.comments.count({ topic, flags: [], taskState: 'open' }),
    unresolved: await tx.db.comments.count({
      topic,
      flags: [],
      $nor: [{ taskState: 'verified' }, { isNote: true, taskState: 'comment' }],
      'context.comment': { $not: { $gt: 0 } },
    }),
  };
}

async function recount(tx: Transaction, { topic, context }: Comment): Promise<void> {
  if (context.review === undefined) return;
  const current = await loadReview(tx, context.review);
  const comments = await countComments(tx, topic);
  await saveReview(tx, current, { ...current, comments, updated: now() }, { kind: 'recounted' });
}

/** Commenting joins a review, lists show how many comments it has, and open tasks may block it. */
export const commentCounting: Reactions = {
  'comment.added': countAdded,
  async 'comment.updated'(tx, { comment, cause }): Promise<void> {
    if (CHANGES_COUNTS.includes(cause)) await recount(tx, comment);
  },
  'comment.removed': (tx, { comment }) => recount(tx, comment),
};
