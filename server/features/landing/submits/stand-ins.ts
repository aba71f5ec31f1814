// A commit that is pushed in place of a review's own, with the same files.
import { strategyOf } from '../../../../models/rules/landing/strategies.ts';
import { keepsCommits } from '../../../../models/rules/reviews/kept-commits.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { coAuthorIn, creditsOf } from '../../../../models/rules/reviews/trailers.ts';
import type { Context } from '../../../core/context.ts';
import type { Commit } from '../../../depot/depot.ts';
import { commitsOfVersion, foldedCommits, hasSameCommits } from '../../reviews/index.ts';
import type { Reviewed } from './arrivals.ts';

/** What of a review would be lost if `commit` landed for it, as a clause, or null if nothing. */
export async function lossOf(
  ctx: Context,
  commit: Commit,
  { review, base }: Reviewed,
): Promise<string | null> {
  const head = headVersion(review);
  if (commit.id === head.commit) return null;
  const depot = ctx.app.depots.open(review.depot);
  const span = { base, commit: commit.id };
  const wayOut = 'Commit it in Waggle, or make this a version of it';

  const credited = creditsOf(await commitsOfVersion(depot, span)).map(coAuthorIn);
  const written = [
    ...(await commitsOfVersion(depot, head)),
    ...(await foldedCommits(depot, review)),
  ];
  const dropped = creditsOf(written)
    .map(coAuthorIn)
    .filter((email) => !credited.includes(email));
  if (dropped.length > 0) {
    return `has work by ${dropped.join(', ')}, whom this commit does not credit. ${wayOut}`;
  }
  const isKept =
    keepsCommits(strategyOf(review, ctx.actor.directory)) || Boolean(head.mergedParents?.length);
  if (!isKept || (await hasSameCommits(depot, head, span))) return null;
  return `was approved with other commits, which ${review.branch} is to keep. ${wayOut}`;
}
