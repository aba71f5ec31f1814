import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { Tables } from '../../../../models/db/database.ts';
import type { Outcomes } from '../../../../models/db/records.ts';
import { withHolds } from '../../../../models/rules/people/privacy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import { enqueue } from '../../../queue/tasks.ts';
import { findAffected, findHolders } from '../../people/index.ts';
import { adoptDefaultBranch } from '../depots/index.ts';
import { type Arrival, numberCommits } from './numbering.ts';
import { unreviewedAmong } from './queries.ts';

const MAX_BRANCHES_TOLD = 5;

/** A push of many branches makes one event, which names none of them. */
function arrivalsToReport(
  arrivals: Map<string, Arrival>,
): [string | null, Omit<Arrival, 'fixing'>][] {
  if (arrivals.size <= MAX_BRANCHES_TOLD) return [...arrivals];
  const all = [...arrivals.values()];
  const count = all.reduce((sum, arrival) => sum + arrival.count, 0);
  return [[null, { count, newest: all.at(-1)?.newest.slice(-1) ?? [] }]];
}

/** A review's commit is left out: it fixes the jobs of its review. */
async function queueFixes(tx: Transaction, depot: string, arrivals: Arrival[]): Promise<void> {
  const commits = arrivals.flatMap(({ fixing }) => fixing);
  if (commits.length === 0) return;
  const changes = await tx.db.changes.distinct('id', unreviewedAmong(depot, commits));
  if (changes.length > 0) await enqueue(tx, 'jobs.fix', { changes });
}

export async function recordSubmitted(
  ctx: Context,
  outcome: Outcomes['submitted'],
  depot: string,
): Promise<FinalStep> {
  const arrivals = await numberCommits(ctx, await adoptDefaultBranch(ctx, depot), outcome);
  const told = arrivalsToReport(arrivals);
  const stored = (db: Tables, commits: string[]): Promise<Change[]> =>
    db.changes.find({ depot, status: 'submitted', commit: { $in: commits } }, { sort: { id: 1 } });

  const projects = new Map<number, Affected[]>();
  for (const change of await stored(
    ctx.db,
    told.flatMap(([, { newest }]) => newest),
  )) {
    projects.set(change.id, await findAffected(ctx, change, change));
  }
  const branches = outcome.heads.map(({ branch }) => branch);
  return async (tx) => {
    await tx.record({ type: 'branches.moved', data: { depot, branches } });
    await queueFixes(tx, depot, [...arrivals.values()]);
    for (const [branch, { count, newest }] of told) {
      // Read again, since an earlier outcome may have linked one to its review.
      const changes = (await stored(tx.db, newest)).map((change) => ({
        ...change,
        projects: projects.get(change.id) ?? [],
      }));
      await tx.record({ type: 'changes.submitted', data: { branch, count, changes } });
    }
  };
}

export async function recordShelved(
  ctx: Context,
  { change }: Outcomes['shelved'],
): Promise<FinalStep> {
  const holds = withHolds([], await findHolders(ctx, change, change), change.shelvedBy);
  return (tx) => tx.db.changes.insert({ ...change, ...(holds.length > 0 && { holds }) });
}
