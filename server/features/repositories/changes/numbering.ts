import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { DepotInfo } from '../../../../models/contracts/repositories/depots.ts';
import type { Outcomes } from '../../../../models/db/records.ts';
import { retryOnDuplicateKey } from '../../../../models/db/table.ts';
import { jobsNamedIn } from '../../../../models/rules/jobs/jobs.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import type { Context } from '../../../core/context.ts';
import { nextId } from '../../../core/ids.ts';
import type { Commit, CommitRange, Depot } from '../../../depot/depot.ts';

const BATCH_SIZE = 1000;

/** How many of a push's commits its event lists. */
const NEWEST_KEPT = 20;

type NamedDepot = Pick<DepotInfo, 'name' | 'defaultBranch' | 'created'>;

/** What reached one branch. */
export interface Arrival {
  count: number;
  newest: string[];
  /** All the commits whose messages name a job. */
  fixing: string[];
}

/** The default branch goes first, so that shared history counts as its own. */
async function* inOrder(
  depot: Depot,
  all: CommitRange,
  defaultHead: string | undefined,
): AsyncGenerator<Commit> {
  const first = defaultHead ? [defaultHead] : [];
  yield* depot.commits({ heads: first, excluding: all.excluding });
  yield* depot.commits({
    heads: all.heads.filter((head) => head !== defaultHead),
    excluding: [...all.excluding, ...first],
  });
}

/** A commit that came back after a rewrite, or in a repeated run, keeps the number it has. */
async function storeUnnumbered(ctx: Context, depot: string, changes: Change[]): Promise<void> {
  const commit = { $in: changes.map((change) => change.commit) };
  const existing = await ctx.db.changes.find({ depot, status: 'submitted', commit });
  const numbered = new Set(existing.map((change) => change.commit));
  await ctx.db.changes.insertBatch(changes.filter((change) => !numbered.has(change.commit)));
}

async function numberFromOneBlock(
  ctx: Context,
  { name, defaultBranch, created }: NamedDepot,
  { heads, known, imported }: Outcomes['submitted'],
  onProgress?: (fraction: number) => void,
): Promise<Map<string, Arrival>> {
  const depot = ctx.app.depots.open(name);
  const defaultHead = heads.find(({ branch }) => branch === defaultBranch)?.commit;
  const branchAt = new Map(heads.map(({ branch, commit }) => [commit, branch]));
  if (defaultHead) branchAt.set(defaultHead, defaultBranch);

  const range = { heads: [...branchAt.keys()], excluding: known };
  const total = await depot.countCommits(range);
  const firstId = await nextId(ctx, 'change', total);
  const arrivals = new Map<string, Arrival>();
  const batch: Change[] = [];
  let done = 0;

  for await (const commit of inOrder(depot, range, defaultHead)) {
    const branch = branchAt.get(commit.reachedFrom) ?? defaultBranch;
    const { count, newest, fixing } = arrivals.get(branch) ?? { count: 0, newest: [], fixing: [] };
    if (jobsNamedIn(commit.message).length > 0) fixing.push(commit.id);
    arrivals.set(branch, {
      count: count + 1,
      newest: [...newest, commit.id].slice(-NEWEST_KEPT),
      fixing,
    });

    batch.push({
      id: firstId + done++,
      depot: name,
      branch,
      status: 'submitted',
      commit: commit.id,
      base: commit.parents[0] ?? null,
      // A commit on a branch cannot be refused, so its message is truncated. Git keeps all of it.
      description: truncate(commit.message, ctx.app.settings.limits.text_bytes),
      authorName: commit.author.name,
      authorEmail: commit.author.email,
      shelvedBy: null,
      time: commit.time,
      review: null,
      lineage: [],
      // Pushing a history that is older than the depot is an import too.
      ...((imported || commit.time < created) && { imported: true }),
    });
    if (batch.length < BATCH_SIZE && done < total) continue;
    await storeUnnumbered(ctx, name, batch.splice(0));
    onProgress?.(done / total);
  }
  return arrivals;
}

/** Gives change numbers to the commits that have reached a branch, parents first. */
export function numberCommits(
  ctx: Context,
  depot: NamedDepot,
  pushed: Outcomes['submitted'],
  onProgress?: (fraction: number) => void,
): Promise<Map<string, Arrival>> {
  // The retry takes a new block of numbers, above the rival's, so parents still come first.
  return retryOnDuplicateKey(() => numberFromOneBlock(ctx, depot, pushed, onProgress));
}
