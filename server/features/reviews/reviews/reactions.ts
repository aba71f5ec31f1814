import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { CommentCause, DomainEvent, EventOf } from '../../../../models/contracts/events.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import { isArchived } from '../../../../models/rules/comments/comments.ts';
import { mentionsIn } from '../../../../models/rules/comments/mentions.ts';
import { usersIn } from '../../../../models/rules/people/principals.ts';
import { withMoreReviewers } from '../../../../models/rules/reviews/reviewers.ts';
import { withParticipant } from '../../../../models/rules/reviews/reviews.ts';
import { now } from '../../../core/clock.ts';
import type { Transaction } from '../../../core/context.ts';
import { resolveMentions } from './mentions.ts';
import { loadReview } from './queries.ts';
import { checkRequiredReviewers } from './requirements.ts';
import { saveReview } from './store.ts';

const CHANGES_COUNTS: CommentCause[] = [
  'opened',
  'reopened',
  'addressed',
  'cleared',
  'archived',
  'unarchived',
  'deleted',
];

/** Who wrote the comments that a reply stands under. */
async function writersAbove(tx: Transaction, reply: Comment): Promise<string[]> {
  const id = reply.context.comment;
  const parent = id ? await tx.db.comments.findOne({ id }) : null;
  return parent ? [parent.user, ...(await writersAbove(tx, parent))] : [];
}

/** Adding is by far the most common, so it costs no count of the others. */
async function countAdded(
  tx: Transaction,
  id: number,
  { comment, quiet }: EventOf<'comment.added'>['data'],
): Promise<void> {
  const current = await loadReview(tx, id);
  const { open, archived, openTasks } = current.comments;
  const comments = isArchived(comment)
    ? { open, archived: archived + 1, openTasks }
    : { open: open + 1, archived, openTasks: openTasks + Number(comment.taskState === 'open') };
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

async function recount(tx: Transaction, id: number, { topic }: Comment): Promise<void> {
  const current = await loadReview(tx, id);
  const comments = {
    open: await tx.db.comments.count({ topic, flags: [] }),
    archived: await tx.db.comments.count({ topic, flags: ['closed'] }),
    openTasks: await tx.db.comments.count({ topic, flags: [], taskState: 'open' }),
  };
  await saveReview(tx, current, { ...current, comments, updated: now() }, { kind: 'recounted' });
}

/** Commenting joins a review, lists show how many comments it has, and open tasks may block it. */
export async function countComment(tx: Transaction, event: DomainEvent): Promise<void> {
  if (!('comment' in event.data)) return;
  if (event.type === 'comment.updated' && !CHANGES_COUNTS.includes(event.data.cause)) return;
  const { comment } = event.data;
  const { review } = comment.context;
  if (review === undefined) return;
  if (event.type === 'comment.added') await countAdded(tx, review, event.data);
  else await recount(tx, review, comment);
}
