import type { Pointer, PointerMove } from '../../../models/db/records.ts';
import { protectedBranchesOf } from '../../../models/rules/depots.ts';
import type { Context } from '../../core/context.ts';
import { BadRequest, Conflict, Forbidden } from '../../core/errors.ts';
import type { Depot, PushUpdate } from '../../depot/depot.ts';
import type { OpenDepot } from '../depots/index.ts';
import { planPushedLandings } from '../reviews/index.ts';
import type { Plan } from './plan.ts';

/** The pusher decided on what they last saw, which someone else may have changed since. */
async function checkedMove(
  depot: Depot,
  pointer: Pointer & { name: string },
  { from, to }: PushUpdate,
): Promise<PointerMove[]> {
  const current = await depot.resolve(pointer);
  if (current === to) return [];
  if (current !== from) throw new Conflict(`${pointer.name} has moved. Fetch it and push again.`);
  return [{ pointer, from, to }];
}

export async function planTag(
  { depot }: OpenDepot,
  name: string,
  update: PushUpdate,
): Promise<Plan> {
  const moves = await checkedMove(depot, { kind: 'tag', name }, update);
  return { writes: [{ moves, outcomes: [] }] };
}

function checkMayDrop({ info }: OpenDepot, branch: string, deletes: boolean): void {
  if (protectedBranchesOf(info).includes(branch)) {
    throw new Forbidden(
      `${branch} is protected, so it cannot be ${deletes ? 'deleted' : 'rewritten'}.`,
    );
  }
  if (deletes && branch === info.defaultBranch) {
    throw new Forbidden(`${branch} is the default branch, so it cannot be deleted.`);
  }
}

export async function planBranch(
  ctx: Context,
  open: OpenDepot,
  branch: string,
  update: PushUpdate,
): Promise<Plan> {
  const { info, depot } = open;
  const { from, to } = update;
  const moves = await checkedMove(depot, { kind: 'branch', name: branch }, update);
  if (moves.length === 0) return { writes: [] };
  if (to && !(await depot.commit(to))) throw new BadRequest('A branch must point at a commit.');

  if (from && (to === null || (await depot.commonAncestor(from, to)) !== from)) {
    checkMayDrop(open, branch, to === null);
    // The dropped commits have change numbers, which must keep opening.
    const pointer: Pointer = { kind: 'dropped', commit: from };
    if (!(await depot.resolve(pointer))) moves.push({ pointer, from: null, to: from });
  }

  const landings =
    from && to ? await planPushedLandings(ctx, { depot: info.name, branch }, { from, to }) : [];
  return {
    writes: [{ moves, outcomes: [] }, ...landings],
    advances: to ? { branch, commit: to } : undefined,
  };
}
