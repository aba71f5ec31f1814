import { isDeepStrictEqual } from 'node:util';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { CommentCause, DomainEvent } from '../../../../models/contracts/events.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { commentEntry, reviewEntry } from '../../../../models/db/schemas/feeds.ts';
import { termsOf } from '../../../../models/rules/feeds/search-terms.ts';
import type { Transaction } from '../../../core/context.ts';
import { countMove } from './moves.ts';

const REWORDINGS: readonly CommentCause[] = ['edited', 'deleted', 'redacted'];

/** The commonest causes, which change neither a review's words nor its projects. */
const LEAVE_THE_ENTRY: readonly ReviewCause['kind'][] = ['commented', 'recounted', 'voted'];

async function indexReview({ db }: Transaction, review: Review): Promise<void> {
  const entry = reviewEntry(review);
  const { kind, id, topic, projects, terms } = entry;
  const stored = await db.searchEntries.findOne({ id, kind });
  if (!stored) return db.searchEntries.insertBatch([entry]);

  if (!isDeepStrictEqual(stored.terms, terms)) {
    await db.searchEntries.updateAll({ id, kind }, { $set: { terms } });
  }
  if (!isDeepStrictEqual(stored.projects, projects)) {
    await db.searchEntries.updateAll({ topic }, { $set: { projects } });
  }
}

async function indexComment({ db }: Transaction, comment: Comment): Promise<void> {
  const id = comment.context.review;
  const review = id === undefined ? null : await db.reviews.findOne({ id });
  await db.searchEntries.insertBatch([commentEntry(comment, review?.projects ?? [])]);
}

/** Keeps the index in step. It commits with the text, so an erased word is never found after. */
export async function indexText(tx: Transaction, { type, data }: DomainEvent): Promise<void> {
  const entries = tx.db.searchEntries;
  switch (type) {
    case 'review.added':
      return indexReview(tx, data.review);
    case 'review.updated':
      return LEAVE_THE_ENTRY.includes(data.cause.kind) ? undefined : indexReview(tx, data.review);
    case 'review.removed':
      await entries.delete({
        topic: {
          $in: [`reviews/${data.id}`, ...data.shelves.map((id) => `changes/${id}` as const)],
        },
      });
      return;
    case 'comment.added':
      return indexComment(tx, data.comment);
    case 'comment.updated': {
      if (!REWORDINGS.includes(data.cause)) return;
      const { id, body } = data.comment;
      return entries.updateAll({ id, kind: 'comment' }, { $set: { terms: termsOf(body) } });
    }
    case 'comment.removed':
      await entries.delete({ id: data.comment.id, kind: 'comment' });
      return;
    case 'branches.moved':
      return countMove(tx, data.depot);
    case 'depot.removed':
      await entries.delete({ depot: data.depot.name });
      return;
  }
}
