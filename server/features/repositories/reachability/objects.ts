// An object is served by its id only if something that the caller may see leads to it: a branch or
// tag, now or before a rewrite, a pending change with its base, which each version of a review is,
// a candidate of the commit queue, or unsaved text that is being tested.

import { rootsOf } from '../../../../models/rules/people/branch-paths.ts';
import { namesIn } from '../../../../models/rules/repositories/path-scope.ts';
import { hiddenReviewsIn, inaccessibleProjects } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import { visibleChanges } from '../changes/index.ts';
import { visibleCandidates } from './candidates.ts';
import { visibleTrials } from './trials.ts';

/** Keeps a query small. The rest are found by the slower steps. */
const MAX_LOOKED_UP = 5000;

/** Whether the depot may hold work that the caller must not see. If not, nothing is checked. */
export async function hidesWork(ctx: Context, depot: string): Promise<boolean> {
  if (ctx.app.depots.open(depot).reachability.hasErasedWork()) return true;
  const closed = inaccessibleProjects(ctx.actor);
  if (closed.length === 0) return false;
  // A refused push, or one that is under way, has objects here and no review yet.
  const isCovered = closed
    .filter((project) => project.private && !project.deleted)
    .flatMap(({ branches }) => branches.flatMap(({ paths }) => rootsOf(paths)))
    .some((root) => (namesIn(root)[0] ?? depot) === depot);
  if (isCovered || (await hiddenReviewsIn(ctx, depot)).length > 0) return true;
  const held = { depot, 'holds.id': { $in: closed.map(({ id }) => id) } };
  return (await ctx.db.changes.count(held, { limit: 1 })) > 0;
}

/** Those of these commits that are a change which the caller may see. */
async function visibleCommits(ctx: Context, depot: string, all: string[]): Promise<Set<string>> {
  const commits = [...new Set(all)].slice(0, MAX_LOOKED_UP);
  if (commits.length === 0) return new Set();
  const { changes } = ctx.db;
  const submitted = new Set(
    await changes.distinct('commit', { depot, status: 'submitted', commit: { $in: commits } }),
  );
  const others = { $in: commits.filter((commit) => !submitted.has(commit)) };
  if (others.$in.length === 0) return submitted;
  // `lineage` is indexed, but also holds Change-Ids that a pusher chose, so the commit is checked
  // too.
  const pending = await changes.find({ depot, status: 'pending', lineage: others, commit: others });
  const visible = await visibleChanges(ctx, pending);
  return new Set([...submitted, ...visible.map(({ commit }) => commit)]);
}

async function visibleWork(ctx: Context, depot: string): Promise<string[]> {
  const hidden = await hiddenReviewsIn(ctx, depot);
  const pending = await ctx.db.changes.find({ depot, status: 'pending', review: { $nin: hidden } });
  const changes = await visibleChanges(ctx, pending);
  const candidates = await visibleCandidates(ctx, depot, hidden);
  return [
    ...new Set(changes.flatMap(({ commit, base }) => (base ? [commit, base] : [commit]))),
    ...[...candidates, ...(await visibleTrials(ctx, depot, hidden))].map(({ commit }) => commit),
  ];
}

/**
 * The objects that the caller may not see, or that do not exist. The cheapest steps come first. The
 * first is enough for a fetch, and for the diffs of a review that was just listed.
 */
export async function unseenObjects(
  ctx: Context,
  depot: string,
  ids: readonly string[],
): Promise<Set<string>> {
  const { reachability } = ctx.app.depots.open(depot);
  const stored = await reachability.stored([...new Set(ids)]);
  const holders = [...stored].map(([id, { isCommit }], index) => {
    const known = index < MAX_LOOKED_UP ? reachability.knownHolders(id) : [];
    return { id, commits: isCommit ? [id] : known };
  });
  const visible = await visibleCommits(
    ctx,
    depot,
    holders.flatMap(({ commits }) => commits),
  );
  const doubtful = holders.filter(({ commits }) => !commits.some((one) => visible.has(one)));

  const unpublished = await reachability.unpublished(doubtful.map(({ id }) => id));
  const walk = async (): Promise<string[]> =>
    reachability.outside(await visibleWork(ctx, depot), unpublished);
  // One walk at a time for each user, so that nobody's requests crowd out the others'.
  const hidden =
    unpublished.length > 0 ? await ctx.app.mutex.run(`walk ${ctx.actor.id}`, walk) : [];
  return new Set([...ids.filter((id) => !stored.has(id)), ...hidden]);
}

/** Those of these objects to treat as missing. Where nothing is hidden, there are none. */
export async function hiddenObjects(
  ctx: Context,
  depot: string,
  ids: readonly string[],
): Promise<Set<string>> {
  return ids.length > 0 && (await hidesWork(ctx, depot))
    ? unseenObjects(ctx, depot, ids)
    : new Set();
}
