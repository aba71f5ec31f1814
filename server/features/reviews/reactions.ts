import type { DomainEvent } from '../../../models/contracts/events.ts';
import { withParticipant } from '../../../models/rules/reviews.ts';
import type { Transaction } from '../../core/context.ts';
import { loadReview } from './queries.ts';
import { saveReview } from './store.ts';

/** Commenting joins a review, and lists show how many comments it has. */
export async function countComment(tx: Transaction, event: DomainEvent): Promise<void> {
  if (event.type !== 'comment.added') return;
  const { context, user, flags, time } = event.data.comment;
  if (context.review === undefined) return;

  const current = await loadReview(tx, context.review);
  const pile = flags.includes('closed') ? 'archived' : 'open';
  const comments = { ...current.comments, [pile]: current.comments[pile] + 1 };
  const review = { ...withParticipant(current, user), comments, updated: time };
  await saveReview(tx, current, review, { kind: 'commented' });
}
