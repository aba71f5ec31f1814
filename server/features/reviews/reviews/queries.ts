import type { Filter } from 'mongodb';
import type { VersionRange } from '../../../../models/contracts/reviews/review-calls.ts';
import type { Review, ReviewTab, Version } from '../../../../models/contracts/reviews/reviews.ts';
import { authorize, can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField, NotFound } from '../../../core/errors.ts';
import {
  type ComparedFile,
  changeDigestOf,
  changesOf,
  compareVersions,
  differencesFrom,
  headOfBranch,
  openDepot,
} from '../../repositories/index.ts';

export const IN_TAB: Record<ReviewTab, Filter<Review>> = {
  opened: { tab: 'opened' },
  closed: { tab: 'closed' },
};

/** A review that the actor may not see does not exist for them. */
export async function findReview(ctx: Context, id: number): Promise<Review | null> {
  authorize(ctx.actor, 'site.view');
  const review = await ctx.db.reviews.findById(id);
  return review && can(ctx.actor, 'review.view', review) ? review : null;
}

export async function loadReview(ctx: Context, id: number): Promise<Review> {
  const review = await findReview(ctx, id);
  if (!review) throw new NotFound(`There is no review ${id}.`);
  return review;
}

export function versionNamed(review: Review, field: string, number: number): Version {
  const version = review.versions[number - 1];
  if (version) return version;
  throw invalidField(
    field,
    `The last version of review ${review.id} is ${review.versions.length}.`,
  );
}

/** The files that differ between two versions, or between one and its base or its branch. */
export async function filesBetween(
  ctx: Context,
  review: Review,
  { from = 0, to = review.versions.length }: VersionRange,
): Promise<ComparedFile[]> {
  const open = await openDepot(ctx, review.depot);
  const { depot } = open;
  const right = versionNamed(review, 'to', to);
  const own = await changesOf(depot, right);

  async function compare(): Promise<ComparedFile[]> {
    if (from === 0) return [...own.values()];
    if (from === -1) return differencesFrom(depot, await headOfBranch(open, review.branch), right);
    return compareVersions(ctx, depot, versionNamed(review, 'from', from), right);
  }

  const files = await compare();
  return files.map((file) => ({ ...file, changeDigest: changeDigestOf(own.get(file.path)) }));
}
