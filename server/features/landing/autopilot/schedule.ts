import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { withAcceptance } from '../../../../models/rules/reviews/acceptance.ts';
import { isQueued } from '../../../../models/rules/reviews/reviews.ts';
import { scheduleObstacle } from '../../../../models/rules/reviews/transitions.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { withDepotLease } from '../../repositories/index.ts';
import { loadReview, moverFor, saveReview, transactOnReview } from '../../reviews/index.ts';

/** `version` is the one that the caller saw. Whoever could ask for the commit can call it off. */
export function setCommitWhenReady(
  ctx: Context,
  id: number,
  wanted: boolean,
  version?: number,
): Promise<Review> {
  return transactOnReview(ctx, id, async (tx, review) => {
    authorize(tx.actor, 'depot.write', review);
    const head = review.versions.length;
    if (version !== undefined && version !== head) {
      throw new Conflict(`The review is now at version ${head}. Look at that first.`);
    }
    const obstacle = scheduleObstacle(review, moverFor(tx));
    if (obstacle) throw new Conflict(`That is not possible for review ${id}: ${obstacle}.`);
    const commitWhenReady = wanted ? signedIn(tx.actor) : null;
    const accepted = commitWhenReady ? withAcceptance(review, commitWhenReady) : review;
    return saveReview(tx, review, { ...accepted, commitWhenReady }, { kind: 'scheduled' });
  });
}

/** A queued review can land at any moment, and only the depot's lease rules that out. */
export async function callOffCommit(ctx: Context, id: number): Promise<Review> {
  const review = await loadReview(ctx, id);
  authorize(ctx.actor, 'depot.write', review);
  const callOff = (): Promise<Review> => setCommitWhenReady(ctx, id, false);
  return isQueued(review) ? withDepotLease(ctx, review.depot, callOff) : callOff();
}
