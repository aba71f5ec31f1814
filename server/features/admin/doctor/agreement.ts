import type { Context } from '../../../core/context.ts';
import { checkLargeFiles, withDepotLease } from '../../repositories/index.ts';

async function checkVersions({ app, db }: Context, depot: string): Promise<string[]> {
  const versions = (await db.reviews.find({ depot })).flatMap(({ id, versions }) =>
    versions.map(({ commit }, index) => ({ review: id, version: index + 1, commit })),
  );
  const stored = await app.depots
    .open(depot)
    .resolve(versions.map(({ review, version }) => ({ kind: 'version', review, version })));
  return versions
    .filter(({ commit }, index) => stored[index] !== commit)
    .map(({ review, version, commit }) => `refs/reviews/${review}/${version} should be ${commit}.`);
}

async function checkBranches({ app, db }: Context, depot: string): Promise<string[]> {
  const branches = [...(await app.depots.open(depot).branches())];
  const heads = branches.map(([, commit]) => commit);
  const known = new Set(
    await db.changes.distinct('commit', { depot, status: 'submitted', commit: { $in: heads } }),
  );
  return branches
    .filter(([, commit]) => !known.has(commit))
    .map(([name, commit]) => `The branch ${name} is at ${commit}, which has no change number.`);
}

/** Whether Git is sound, and agrees with MongoDB. */
export async function checkDepot(ctx: Context, name: string): Promise<string[]> {
  const damage = await ctx.app.depots.findDamage(name);
  if (damage) return [damage];
  const missing = await checkLargeFiles(ctx, name);
  return withDepotLease(ctx, name, async () => [
    ...(missing ? [missing] : []),
    ...(await checkVersions(ctx, name)),
    ...(await checkBranches(ctx, name)),
  ]);
}
