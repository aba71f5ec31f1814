import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Pointer, PointerMove } from '../../../../models/db/records.ts';
import { isCommitting } from '../../../../models/rules/reviews/reviews.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { writeDepot } from '../../repositories/index.ts';
import { loadReview } from '../reviews/index.ts';

/** Erases a review and its own shelves. Commits stay, and so do changes shelved by themselves. */
export async function obliterateReview(ctx: Context, id: number): Promise<Review> {
  const { depot, author } = await loadReview(ctx, id);
  authorize(ctx.actor, 'review.obliterate', { depot, author }, ctx.app.settings);

  return writeDepot(ctx, depot, async (writer) => {
    const review = await loadReview(ctx, id);
    if (isCommitting(review)) throw new Conflict(`Review ${id} is being committed.`);
    const own = review.versions.filter(
      ({ pending, change, source }) => pending && change !== source,
    );
    const erase = (pointer: Pointer, from: string): PointerMove => ({ pointer, from, to: null });
    const moves = [
      ...review.versions.map(({ commit }, index) =>
        erase({ kind: 'version', review: id, version: index + 1 }, commit),
      ),
      ...own.map(({ change, commit }) => erase({ kind: 'shelf', change }, commit)),
    ];
    const data = { review: id, shelves: own.map(({ change }) => change) };
    await writer.apply([{ moves, outcomes: [{ kind: 'reviewRemoved', data }] }]);
    return review;
  });
}
