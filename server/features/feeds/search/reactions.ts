import { isDeepStrictEqual } from 'node:util';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { CommentCause } from '../../../../models/contracts/events.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { commentEntry, reviewEntry } from '../../../../models/db/schemas/feeds.ts';
import { termsOf } from '../../../../models/rules/feeds/search-terms.ts';
import type { Transaction } from '../../../core/context.ts';
import type { Erasure } from '../../../core/erasure.ts';
import type { Reactions } from '../../../core/reactions.ts';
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

function reindexComment({ db }: Transaction, { id, body }: Comment): Promise<void> {
  return db.searchEntries.updateAll({ id, kind: 'comment' }, { $set: { terms: termsOf(body) } });
}

export const searchProjection: Reactions = {
  'review.added': (tx, { review }) => indexReview(tx, review),
  async 'review.updated'(tx, { review, cause }): Promise<void> {
    if (!LEAVE_THE_ENTRY.includes(cause.kind)) await indexReview(tx, review);
  },
  'review.imported': (tx, { review }) => indexReview(tx, review),
  'comment.imported': (tx, { comment }) => indexComment(tx, comment),
  'comment.added': (tx, { comment }) => indexComment(tx, comment),
  'comment.reimported': (tx, { comment }) => reindexComment(tx, comment),
  async 'comment.updated'(tx, { comment, cause }): Promise<void> {
    if (REWORDINGS.includes(cause)) await reindexComment(tx, comment);
  },
  'comment.removed': ({ db }, { comment }) =>
    db.searchEntries.delete({ id: comment.id, kind: 'comment' }),
  'branches.moved': (tx, { depot }) => countMove(tx, depot),
  'depot.removed': ({ db }, { depot }) => db.searchEntries.delete({ depot: depot.name }),
};

export function eraseSearchEntries({ db }: Transaction, { topics }: Erasure): Promise<number> {
  return db.searchEntries.delete({ topic: { $in: topics } });
}
