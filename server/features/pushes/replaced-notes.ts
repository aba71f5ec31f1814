// A push replaces a review's files, so its pusher should know if that may undo a colleague's work.
import type { Change } from '../../../models/contracts/files/changes.ts';
import type { Review } from '../../../models/contracts/reviews/reviews.ts';
import { headVersion } from '../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../core/context.ts';

/** Lines for the pusher's terminal, if `change` is to follow someone else's version that it lacks. */
export async function replacedNotes(
  { app, actor }: Context,
  review: Review,
  change: Change,
): Promise<string[]> {
  const { user, commit, rebased } = headVersion(review);
  if (user === actor.id || rebased) return [];
  const shared = await app.depots.open(review.depot).commonAncestor(commit, change.commit);
  if (shared === commit) return [];

  const version = review.versions.length;
  return [
    `It replaces version ${version}, which ${user} made. If you lack those changes, get them with:`,
    `  git fetch origin refs/reviews/${review.id}/${version}`,
    '',
  ];
}
