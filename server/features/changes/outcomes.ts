import type { Change } from '../../../models/contracts/changes.ts';
import type { Affected } from '../../../models/contracts/projects.ts';
import type { Tables } from '../../../models/db/database.ts';
import type { Outcomes } from '../../../models/db/records.ts';
import type { Context } from '../../core/context.ts';
import { adoptDefaultBranch, type Closing } from '../depots/index.ts';
import { findAffected } from '../projects/index.ts';
import { type Arrival, numberCommits } from './numbering.ts';

const MAX_BRANCHES_TOLD = 5;

/** A push of many branches is one piece of news, which names none of them. */
function worthTelling(arrivals: Map<string, Arrival>): [string | null, Arrival][] {
  if (arrivals.size <= MAX_BRANCHES_TOLD) return [...arrivals];
  const all = [...arrivals.values()];
  const count = all.reduce((sum, arrival) => sum + arrival.count, 0);
  return [[null, { count, newest: all.at(-1)?.newest.slice(-1) ?? [] }]];
}

export async function recordSubmitted(
  ctx: Context,
  outcome: Outcomes['submitted'],
  depot: string,
): Promise<Closing> {
  const arrivals = await numberCommits(ctx, await adoptDefaultBranch(ctx, depot), outcome);
  const told = worthTelling(arrivals);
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

export function recordShelved(_ctx: Context, { change }: Outcomes['shelved']): Closing {
  return (tx) => tx.db.changes.insert(change);
}
