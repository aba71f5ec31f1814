// Git is never asked to complete an id, since it would count hidden commits too.
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { Context } from '../../../core/context.ts';
import { listDepots, visibleChanges } from '../../repositories/index.ts';

/** The visible changes that may have one of the commits: submitted ones, then the oldest first. */
export async function findCandidates(ctx: Context, prefixes: readonly string[]): Promise<Change[]> {
  const starts = prefixes.map((prefix) => new RegExp(`^${prefix.toLowerCase()}`));
  const depot = { $in: (await listDepots(ctx)).map(({ name }) => name) };
  const [submitted, pending] = await Promise.all([
    ctx.db.changes.find({ depot, status: 'submitted', commit: { $in: starts } }),
    ctx.db.changes.find({ depot, status: 'pending', lineage: { $in: starts } }),
  ]);
  return visibleChanges(ctx, [...submitted, ...pending.sort((a, b) => a.id - b.id)]);
}

/** A pending change's `lineage` also holds Change-Ids that its pusher chose, so Git has the say. */
export async function commitsOf(
  ctx: Context,
  change: Change,
): Promise<{ id: string; message: string }[]> {
  const { depot, base, commit, status, lineage, description } = change;
  if (status === 'submitted' || lineage.length === 1) return [{ id: commit, message: description }];
  return ctx.app.depots.open(depot).listCommits({ heads: [commit], excluding: base ? [base] : [] });
}

/** The ids of reviews, by the start of a commit id. */
export type ReviewsByCommit = ReadonlyMap<string, number[]>;

/** The visible reviews that have such a commit in any version, or were committed as one. */
export async function findReviewsByCommit(
  ctx: Context,
  prefixes: readonly string[],
): Promise<ReviewsByCommit> {
  const found = new Map(prefixes.map((prefix): [string, number[]] => [prefix, []]));
  for (const change of prefixes.length > 0 ? await findCandidates(ctx, prefixes) : []) {
    if (change.review === null) continue;
    const commits = await commitsOf(ctx, change);
    for (const [prefix, reviews] of found) {
      if (commits.some(({ id }) => id.startsWith(prefix.toLowerCase())))
        reviews.push(change.review);
    }
  }
  return found;
}
