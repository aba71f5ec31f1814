// The files that a review's merge would change, and their owners.
import type { OwnedFiles, Review } from '../../../../models/contracts/reviews/reviews.ts';
import { demandsOn } from '../../../../models/rules/automation/branch-demands.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';
import type { Depot } from '../../../depot/depot.ts';
import { findOwnedFiles, pathsIn } from './code-owners.ts';

/** The paths that a review changes, and those that its branch, now at `head`, has moved them to. */
export async function findMergePaths(
  depot: Depot,
  review: Review,
  head: string | null,
): Promise<string[]> {
  const { base, commit } = headVersion(review);
  const paths = new Set(pathsIn(await depot.changedFiles(base, commit)));
  const fork = head && head !== base ? await depot.commonAncestor(head, commit) : null;
  const since = head && fork && fork !== head ? await depot.changedFiles(fork, head) : [];
  const moved = since.filter(({ fromPath }) => fromPath !== null && paths.has(fromPath));
  return [...paths, ...moved.map(({ path }) => path)];
}

/** For a version that is being added, so that its checklist never lacks them. */
export async function findOwnersOfMerge(ctx: Context, review: Review): Promise<OwnedFiles[]> {
  if (!review.pending || !demandsOn(ctx.actor.directory, review)?.owners) return [];
  const depot = ctx.app.depots.open(review.depot);
  const [head] = await depot.resolve([{ kind: 'branch', name: review.branch }]);
  return head ? findOwnedFiles(ctx, review, head, () => findMergePaths(depot, review, head)) : [];
}
