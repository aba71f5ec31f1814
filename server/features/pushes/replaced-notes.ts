// A push replaces a review's files, so its pusher should know if that may undo work that they lack.
import type { Change } from '../../../models/contracts/files/changes.ts';
import type { Review } from '../../../models/contracts/reviews/reviews.ts';
import type { Context } from '../../core/context.ts';

/** Null for a version that the actor wrote, and so has. */
async function originOf(
  { actor, db }: Context,
  review: Review,
  version: number,
): Promise<string | null> {
  const applied = { topic: `reviews/${review.id}`, appliedIn: version } as const;
  if (await db.comments.findOne(applied)) return 'which applied suggestions';
  const user = review.versions[version - 1]?.user;
  return user === actor.id ? null : `which ${user} made`;
}

/** Lines for the pusher's terminal, if `change` lacks the review's latest work. */
export async function replacedNotes(
  ctx: Context,
  review: Review,
  change: Change,
): Promise<string[]> {
  // A clean rebase only carries the work of the version before it.
  const version = review.versions.findLastIndex(({ rebased }) => !rebased) + 1;
  const origin = await originOf(ctx, review, version);
  if (origin === null) return [];

  const depot = ctx.app.depots.open(review.depot);
  for (const { commit } of review.versions.slice(version - 1)) {
    if ((await depot.commonAncestor(commit, change.commit)) === commit) return [];
  }
  return [
    `It replaces version ${version}, ${origin}. If you lack those changes, get them with:`,
    `  git fetch origin refs/reviews/${review.id}/${review.versions.length}`,
    '',
  ];
}
