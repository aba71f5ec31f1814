// Where a new branch can start, if it must hold only what its neighbours took as reviewed.
import type { Context } from '../../../core/context.ts';
import type { Depot } from '../../../depot/depot.ts';

/** A committed review that merged other branches. Only its result was reviewed, not their states. */
interface LandedMerge {
  base: string;
  commit: string;
  sides: string[];
}

async function findLandedMerges({ db }: Context, depot: string): Promise<LandedMerge[]> {
  const reviews = await db.reviews.find({ 'versions.mergedParents': { $gt: '' }, depot });
  return reviews.flatMap(({ versions }) =>
    versions.flatMap(({ pending, base, commit }, index) => {
      const sides = versions[index - 1]?.mergedParents ?? [];
      return !pending && base && sides.length > 0 ? { base, commit, sides } : [];
    }),
  );
}

async function bringsIn(depot: Depot, { base, sides }: LandedMerge, id: string): Promise<boolean> {
  const isInSides = (await depot.countCommits({ heads: [id], excluding: sides })) === 0;
  return isInSides && !(await depot.contains(base, id));
}

/** The latest commit of `tip`'s history that `head` has, and not just as a side of one of `merges`. */
async function sharedWith(
  depot: Depot,
  merges: readonly LandedMerge[],
  head: string,
  tip: string,
): Promise<string | null> {
  const shared = await depot.commonAncestor(head, tip);
  if (!shared || merges.length === 0) return shared;
  if ((await depot.browser.firstParents(head)).includes(shared)) return shared;
  for (const merge of merges) {
    if ((await bringsIn(depot, merge, shared)) && (await depot.contains(head, merge.commit))) {
      return sharedWith(depot, merges, merge.base, shared);
    }
  }
  return shared;
}

/**
 * The latest commit of `tip`'s history that one of the `guarded` branches has, other than by a
 * review's merge of another branch. Null if there is none.
 */
export async function findStartingPoint(
  ctx: Context,
  name: string,
  guarded: ReadonlyMap<string, string>,
  tip: string,
): Promise<string | null> {
  const depot = ctx.app.depots.open(name);
  const merges = await findLandedMerges(ctx, name);
  const holding = (await depot.holdersOf(tip)).flatMap((holder) =>
    holder.kind === 'branch' ? (guarded.get(holder.name) ?? []) : [],
  );
  let nearest: string | null = null;
  for (const head of new Set([...holding, ...guarded.values()])) {
    const shared = await sharedWith(depot, merges, head, tip);
    if (shared === tip) return tip;
    if (shared && (!nearest || (await depot.contains(shared, nearest)))) nearest = shared;
  }
  return nearest;
}
