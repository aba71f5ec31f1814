import type { TestRun } from '../../../../models/contracts/automation/test-runs.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';

/**
 * The runs that were really made on a tree: those of the commit queue, for any review of the depot,
 * and those of this review's versions that have it. Oldest first.
 */
export async function runsOnTree(
  { app, db }: Context,
  { id, depot, versions }: Review,
  tree: string,
): Promise<TestRun[]> {
  const ofQueue = await db.testRuns.find({ 'candidate.tree': tree, 'candidate.depot': depot });
  const ofVersions = await db.testRuns.find({
    review: id,
    status: { $in: ['pass', 'running'] },
    candidate: { $exists: false },
    isCarried: { $exists: false },
  });

  const runs = [...ofQueue];
  for (const version of new Set(ofVersions.map((run) => run.version))) {
    const commit = versions[version - 1]?.commit;
    if (!commit || (await app.depots.open(depot).treeOf(commit)) !== tree) continue;
    runs.push(...ofVersions.filter((run) => run.version === version));
  }
  return runs.sort((a, b) => a.id - b.id).map(({ digest: _secret, updated: _time, ...run }) => run);
}
