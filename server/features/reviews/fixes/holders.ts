// A fix is stored once. An uncommitted review holds its fixes itself, for all its versions. They
// move to its commit, which remains even if the review is erased.
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';
import { loadChange } from '../../repositories/index.ts';
import { findReview, loadReview } from '../reviews/index.ts';

/** Where the fixes of a change or a review are. */
export interface Holder extends Pick<Review, 'depot' | 'projects'> {
  /** The change or review that takes new ones. */
  id: number;
  isCommitted: boolean;
  /** Also the earlier holders, for a review that was committed more than once. */
  all: number[];
}

export function holderOfReview(review: Review): Holder {
  const { id, depot, projects, pending, versions } = review;
  const commits = versions.filter((version) => !version.pending).map(({ change }) => change);
  const all = [id, ...commits];
  return pending
    ? { id, depot, projects, isCommitted: false, all }
    : { id: headVersion(review).change, depot, projects: [], isCommitted: true, all };
}

export function holderOfChange({ id, depot, status }: Change): Holder {
  return { id, depot, projects: [], isCommitted: status === 'submitted', all: [id] };
}

/** `id` names a change or a review that the actor may see. */
export async function loadHolder(ctx: Context, id: number): Promise<Holder> {
  const review = await findReview(ctx, id);
  if (review) return holderOfReview(review);
  const change = await loadChange(ctx, id);
  return change.status === 'pending' && change.review !== null
    ? holderOfReview(await loadReview(ctx, change.review))
    : holderOfChange(change);
}
