import type { Depot } from '../../../depot/depot.ts';

/**
 * What the branch was before a merge that added each of the proposed commits, as a rebase or a
 * fast-forward does. Null after a squash or a merge commit, whose own parent is that.
 */
export async function baseOfSeries(
  depot: Depot,
  proposed: { base: string | null; commit: string },
  landed: string,
): Promise<string | null> {
  const excluding = proposed.base ? [proposed.base] : [];
  const own = (await depot.listCommits({ heads: [proposed.commit], excluding })).filter(
    ({ parents }) => parents.length === 1,
  );
  if (own.length < 2) return null;
  const onBranch = new Map(
    (await depot.listCommits({ heads: [landed], excluding })).map((commit) => [commit.id, commit]),
  );

  let base = landed;
  for (const _ of own) {
    const commit = onBranch.get(base);
    const isCopy = own.some(
      ({ authored, message }) => authored === commit?.authored && message === commit.message,
    );
    if (!isCopy || commit?.parents.length !== 1) break;
    [base = ''] = commit.parents;
  }
  return base === landed ? null : base;
}
