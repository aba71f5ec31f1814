import type { Depot, PushUpdate } from '../../../depot/depot.ts';

/** With fewer branches than this, asking Git about each is as quick. */
const MIN_BRANCHES = 5;
const MAX_COMMITS = 50_000;
const MAX_STEPS = 100;

/**
 * The updates of branches that plainly only add commits, from one walk for all of them. One that is
 * left out may still be a fast-forward.
 */
export async function findFastForwards(
  depot: Depot,
  updates: readonly PushUpdate[],
): Promise<Set<PushUpdate>> {
  const moves = updates.filter(({ target, from, to }) => target.kind === 'branch' && from && to);
  if (moves.length < MIN_BRANCHES) return new Set();
  // A pusher's `from` is only a claim, so it may name a commit that is hidden, or none.
  const heads = await depot.branches();
  const current = moves.filter(
    ({ target, from }) => 'name' in target && heads.get(target.name) === from,
  );
  const range = {
    heads: current.flatMap(({ to }) => to ?? []),
    excluding: current.flatMap(({ from }) => from ?? []),
  };
  const firstParents = new Map<string | null, string | undefined>();
  for await (const { id, parents } of depot.commits(range)) {
    if (firstParents.set(id, parents[0]).size > MAX_COMMITS) break;
  }

  function reachesFrom({ from, to }: PushUpdate): boolean {
    let at = firstParents.get(to);
    for (let step = 1; at && at !== from && step < MAX_STEPS; step++) at = firstParents.get(at);
    return at === from;
  }
  return new Set(current.filter(reachesFrom));
}
