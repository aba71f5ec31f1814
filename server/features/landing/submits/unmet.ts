import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { requirementsOf } from '../../../../models/rules/reviews/requirements/requirements.ts';
import { explainRequirement } from '../../../../models/rules/reviews/requirements/wording.ts';
import { withMergeProjects } from '../../../../models/rules/reviews/reviewers.ts';
import type { Context } from '../../../core/context.ts';
import { standardsFor } from '../../reviews/index.ts';

/**
 * The first requirement that keeps a review's commit, which changes `affected`, from being pushed.
 * The pusher has done the merge, and the commits below are judged by themselves.
 */
export function unmetForPush(
  ctx: Context,
  review: Review,
  affected: readonly Affected[],
): string | null {
  const placed = withMergeProjects(review, affected, ctx.actor.directory);
  const unmet = requirementsOf(placed, standardsFor(ctx)).find(
    ({ condition: { kind }, met }) => !met && kind !== 'conflict' && kind !== 'parent',
  );
  return unmet ? explainRequirement(unmet, review.branch) : null;
}
