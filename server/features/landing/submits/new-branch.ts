import { lineageOf } from '../../../../models/rules/automation/new-branches.ts';
import type { BranchRef } from '../../../../models/rules/repositories/depot-path.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { commitsById, workflowRefusal } from '../../reviews/index.ts';
import { findStartingPoint } from './starting-points.ts';

/** A branch that needs reviews must not start from commits that reached a free branch without one. */
export async function checkNewBranch(ctx: Context, place: BranchRef, tip: string): Promise<void> {
  const { directory, id: user } = ctx.actor;
  if (can(ctx.actor, 'depot.manage')) return;
  const depot = ctx.app.depots.open(place.depot);
  const heads = await depot.branches();
  const lineage = lineageOf(directory, place, { branches: [...heads.keys()], user });
  if (!lineage) return;

  const guarded = new Map([...heads].filter(([branch]) => lineage.guarded.includes(branch)));
  // Those that no branch has yet are judged one by one, like any others.
  const fresh = await commitsById(depot, { heads: [tip], excluding: [...heads.values()] });
  let fork: string | undefined = tip;
  while (fork && fresh.has(fork)) fork = fresh.get(fork)?.parents[0];
  const unguarded = await depot.countCommits({ heads: [tip], excluding: [...guarded.values()] });
  const isSound =
    unguarded === fresh.size &&
    (!fork || (await findStartingPoint(ctx, place.depot, guarded, fork)) === fork);
  if (isSound) return;
  const advice = `${place.branch} would start with commits from a branch that needs none. Start it from a branch that needs reviews, or ask an administrator to create it.`;
  throw workflowRefusal(ctx, lineage.ruling.workflow, 'commits without a review', advice);
}
