import { lineageOf } from '../../../../models/rules/automation/new-branches.ts';
import type { BranchRef } from '../../../../models/rules/repositories/depot-path.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { workflowRefusal } from '../../reviews/index.ts';

/** A branch that needs reviews must not start from commits that reached a free branch without one. */
export async function checkNewBranch(ctx: Context, place: BranchRef, tip: string): Promise<void> {
  const { directory, id: user } = ctx.actor;
  if (can(ctx.actor, 'depot.manage')) return;
  const depot = ctx.app.depots.open(place.depot);
  const heads = await depot.branches();
  const lineage = lineageOf(directory, place, { branches: [...heads.keys()], user });
  if (!lineage || lineage.guarded.length === heads.size) return;

  const beyond = (excluding: string[]): Promise<number> =>
    depot.countCommits({ heads: [tip], excluding });
  const guarded = lineage.guarded.flatMap((branch) => heads.get(branch) ?? []);
  // Those that no branch has yet are judged one by one, like any others.
  if ((await beyond(guarded)) === (await beyond([...heads.values()]))) return;
  const advice = `${place.branch} would start with commits from a branch that needs none. Start it from a branch that needs reviews, or ask an administrator to create it.`;
  throw workflowRefusal(ctx, lineage.ruling.workflow, 'commits without a review', advice);
}
