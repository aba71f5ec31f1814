import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { withAcceptance } from '../../../../models/rules/reviews/acceptance.ts';
import { explainRequirement } from '../../../../models/rules/reviews/requirements/wording.ts';
import { bindingUnmet } from '../../../../models/rules/reviews/transitions.ts';
import type { Context } from '../../../core/context.ts';
import { standardsFor } from '../../reviews/index.ts';

/**
 * The first requirement that keeps `user` from pushing a review's commit. The pusher has done the
 * merge, and the commits below are judged by themselves.
 */
export function unmetForPush(ctx: Context, review: Review, user: string): string | null {
  const mover = { ...standardsFor(ctx), user, isSuper: false };
  const unmet = bindingUnmet(withAcceptance(review, user), mover).find(
    ({ condition: { kind } }) => kind !== 'conflict' && kind !== 'parent',
  );
  return unmet ? explainRequirement(unmet, review.branch) : null;
}
