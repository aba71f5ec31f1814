import { isDeepStrictEqual } from 'node:util';
import type { ReviewFacts } from '../../../../models/contracts/feeds/insights.ts';
import {
  factsOf,
  isResult,
  roundAt,
  withResponse,
  withResult,
} from '../../../../models/rules/feeds/review-facts.ts';
import { isReviewing } from '../../../../models/rules/feeds/wall-reviews.ts';
import { toSeconds } from '../../../core/clock.ts';
import type { Transaction } from '../../../core/context.ts';
import type { Erasure } from '../../../core/erasure.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { excludeBackfill, reconstruct } from './backfill.ts';

export function addFacts({ db }: Transaction, rows: readonly ReviewFacts[]): Promise<void> {
  return db.reviewFacts.insertBatch(rows);
}

/** A review that the backfill has not reached yet gets its row here. */
async function changeFacts(
  tx: Transaction,
  id: number,
  change: (facts: ReviewFacts) => ReviewFacts,
): Promise<void> {
  const stored = await tx.db.reviewFacts.findOne({ id });
  if (stored) {
    const facts = change(stored);
    if (!isDeepStrictEqual(facts, stored)) await tx.db.reviewFacts.replace({ id }, facts);
    return;
  }
  const review = await tx.db.reviews.findOne({ id });
  if (review) await addFacts(tx, [change(await reconstruct(tx, review))]);
}

export const insightProjection: Reactions = {
  'review.added': (tx, { review }) => addFacts(tx, [factsOf(review, null, review.created)]),

  'review.imported': (tx, { review }) =>
    changeFacts(tx, review.id, (previous) => factsOf(review, previous, review.created)),

  'review.updated': (tx, { review, cause }) =>
    changeFacts(tx, review.id, (previous) => {
      const time = toSeconds(tx.happened);
      const facts = factsOf(review, previous, time);
      const user = tx.actor.id;
      if (user === null || !isReviewing(review, cause, user)) return facts;
      return withResponse(facts, { user, round: roundAt(review, review.versions.length), time });
    }),

  async 'testrun.updated'(tx, { run }): Promise<void> {
    if (!isResult(run)) return;
    const time = run.completedTime ?? toSeconds(tx.happened);
    await changeFacts(tx, run.review, (facts) => withResult(facts, run, time));
  },

  'depot.removed': ({ db }, { depot }) => db.reviewFacts.delete({ depot: depot.name }),
};

export async function eraseFacts(tx: Transaction, { review }: Erasure): Promise<void> {
  await excludeBackfill(tx);
  await tx.db.reviewFacts.delete({ id: review });
}
