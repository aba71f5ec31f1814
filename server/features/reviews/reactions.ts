import type { Comment } from '../../../models/contracts/comments.ts';
import type { CommentCause, DomainEvent } from '../../../models/contracts/events.ts';
import { isArchived } from '../../../models/rules/comments.ts';
import { withParticipant } from '../../../models/rules/reviews.ts';
import { now } from '../../core/clock.ts';
import type { Transaction } from '../../core/context.ts';
import { loadReview } from './queries.ts';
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

/** Adding is by far the most common, so it costs no count of the others. */
async function countAdded(tx: Transaction, id: number, comment: Comment): Promise<void> {
  const current = await loadReview(tx, id);
  const { open, archived, openTasks } = current.comments;
  const comments = isArchived(comment)
    ? { open, archived: archived + 1, openTasks }
    : { open: open + 1, archived, openTasks: openTasks + Number(comment.taskState === 'open') };
  const review = { ...withParticipant(current, comment.user), comments, updated: comment.time };
  await saveReview(tx, current, review, { kind: 'commented' });
}

async function recount(tx: Transaction, id: number, { topic }: Comment): Promise<void> {
  const current = await loadReview(tx, id);
  const comments = {
    open: await tx.db.comments.count({ topic, flags: [] }),
    archived: await tx.db.comments.count({ topic, flags: ['closed'] }),
    openTasks: await tx.db.comments.count({ topic, flags: [], taskState: 'open' }),
  };
  await saveReview(tx, current, { ...current, comments, updated: now() }, { kind: 'commented' });
}

/** Commenting joins a review, lists show how many comments it has, and open tasks may block it. */
export async function countComment(tx: Transaction, event: DomainEvent): Promise<void> {
  if (!('comment' in event.data)) return;
  if (event.type === 'comment.updated' && !CHANGES_COUNTS.includes(event.data.cause)) return;
  const { comment } = event.data;
  const { review } = comment.context;
  if (review === undefined) return;
  await (event.type === 'comment.added' ? countAdded : recount)(tx, review, comment);
}
