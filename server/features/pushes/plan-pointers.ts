import type { Pointer, PointerMove } from '../../../models/db/records.ts';
import { protectedBranchesOf } from '../../../models/rules/files/depots.ts';
import type { Context } from '../../core/context.ts';
import { BadRequest, Conflict, Forbidden } from '../../core/errors.ts';
import type { Depot, PushUpdate } from '../../depot/depot.ts';
import type { OpenDepot } from '../depots/index.ts';
import { planPushedLandings } from '../reviews/index.ts';
import { planSubmitChecks } from '../submits/index.ts';
import type { Plan } from './plan.ts';

/** The branches and the pushed tags as they are before a push, read once for all its updates. */
export interface Before {
  branch: Map<string, string>;
  tag: Map<string, string | null>;
}

export async function readBefore(depot: Depot, updates: readonly PushUpdate[]): Promise<Before> {
  const names = updates.flatMap(({ target }) => (target.kind === 'tag' ? [target.name] : []));
  const tags = await depot.resolve(names.map((name) => ({ kind: 'tag', name })));
  return {
    branch: await depot.branches(),
    tag: new Map(names.map((name, index) => [name, tags[index] ?? null])),
  };
}

/** The pusher decided on what they last saw, which someone else may have changed since. */
function checkedMove(
  before: Before,
  pointer: Pointer & { kind: keyof Before },
  { from, to }: PushUpdate,
): PointerMove[] {
  const current = before[pointer.kind].get(pointer.name) ?? null;
  if (current === to) return [];
  if (current !== from) throw new Conflict(`${pointer.name} has moved. Fetch it and push again.`);
  return [{ pointer, from, to }];
}

export function planTag(before: Before, name: string, update: PushUpdate): Plan {
  return { writes: [{ moves: checkedMove(before, { kind: 'tag', name }, update), outcomes: [] }] };
}

function checkNewName(before: Before, branch: string): void {
  if (branch === 'HEAD') throw new BadRequest('A branch cannot be named HEAD.');
  for (const other of before.branch.keys()) {
    if (other.startsWith(`${branch}/`) || branch.startsWith(`${other}/`)) {
      throw new Conflict(`There cannot be a branch ${branch} beside the branch ${other}.`);
    }
  }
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
  before: Before,
  branch: string,
  update: PushUpdate,
): Promise<Plan> {
  const { info, depot } = open;
  const { from, to } = update;
  const moves = checkedMove(before, { kind: 'branch', name: branch }, update);
  if (moves.length === 0) return { writes: [] };
  if (from === null) checkNewName(before, branch);
  if (to && !(await depot.isCommit(to))) throw new BadRequest('A branch must point at a commit.');

  if (from && (to === null || (await depot.commonAncestor(from, to)) !== from)) {
    checkMayDrop(open, branch, to === null);
    // The dropped commits have change numbers, which must keep opening.
    const pointer: Pointer = { kind: 'dropped', commit: from };
    const [kept] = await depot.resolve([pointer]);
    if (!kept) moves.push({ pointer, from: null, to: from });
  }

  const place = { depot: info.name, branch };
  const checks = to ? await planSubmitChecks(ctx, { ...place, from, to }) : [];
  const landings = from && to ? await planPushedLandings(ctx, place, { from, to }) : [];
  return {
    writes: [{ moves, outcomes: [] }, ...landings, ...checks],
    advances: to ? { branch, commit: to } : undefined,
  };
}
