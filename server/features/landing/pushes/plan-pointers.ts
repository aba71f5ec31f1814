import type { Pointer, PointerMove } from '../../../../models/db/records.ts';
import { matchesName } from '../../../../models/rules/repositories/branch-rules.ts';
import { namesClash, protectedBranchesOf } from '../../../../models/rules/repositories/depots.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest, Conflict, Forbidden } from '../../../core/errors.ts';
import type { Depot, PushUpdate } from '../../../depot/depot.ts';
import { keep, keepFormer } from '../../../depot/keep-alive.ts';
import type { OpenDepot } from '../../repositories/index.ts';
import { planPushedLandings } from '../../reviews/index.ts';
import { planSubmitChecks } from '../submits/index.ts';
import type { Plan } from './plan.ts';

type NamedPointer = Pointer & { kind: keyof Pointers };

/** The branches and tags, as the updates of a push that are accepted so far leave them. */
export interface Pointers {
  branch: Map<string, string>;
  tag: Map<string, string>;
}

export async function readPointers(
  depot: Depot,
  updates: readonly PushUpdate[],
): Promise<Pointers> {
  const hasTags = updates.some(({ target }) => target.kind === 'tag');
  const names = hasTags ? [...(await depot.tags()).keys()] : [];
  // `tags` gives each tag's commit, but a push names the tag object itself.
  const tags = await depot.resolve(names.map((name) => ({ kind: 'tag', name })));
  return {
    branch: await depot.branches(),
    tag: new Map(names.map((name, index) => [name, tags[index] ?? ''])),
  };
}

export function noteUpdate(pointers: Pointers, { target, to }: PushUpdate): void {
  if (target.kind !== 'branch' && target.kind !== 'tag') return;
  if (to === null) pointers[target.kind].delete(target.name);
  else pointers[target.kind].set(target.name, to);
}

function checkNewName(pointers: Pointers, { kind, name }: NamedPointer): void {
  if (kind === 'branch' && name === 'HEAD') throw new BadRequest('A branch cannot be named HEAD.');
  for (const other of pointers[kind].keys()) {
    if (namesClash(name, other)) {
      throw new Conflict(`There cannot be a ${kind} ${name} beside the ${kind} ${other}.`);
    }
  }
}

/** The pusher decided on what they last saw, which someone else may have changed since. */
function checkedMove(
  pointers: Pointers,
  pointer: NamedPointer,
  { from, to }: PushUpdate,
): PointerMove[] {
  const current = pointers[pointer.kind].get(pointer.name) ?? null;
  if (current === to) return [];
  if (current !== from) throw new Conflict(`${pointer.name} has moved. Fetch it and push again.`);
  if (from === null) checkNewName(pointers, pointer);
  return [{ pointer, from, to }];
}

function checkMayMoveTag({ actor }: Context, { info }: OpenDepot, name: string): void {
  const isAllowed = info.tagRules?.some(
    ({ tag, movers }) => matchesName(tag, name) && actor.directory.includes(movers, actor.id),
  );
  if (isAllowed || can(actor, 'tag.move')) return;
  throw new Forbidden(
    `The tag ${name} exists. Moving or deleting it takes an administrator, or a tag rule that names you.`,
  );
}

export function planTag(
  ctx: Context,
  open: OpenDepot,
  pointers: Pointers,
  name: string,
  update: PushUpdate,
): Plan {
  const pointer = { kind: 'tag', name } as const;
  const moves = checkedMove(pointers, pointer, update);
  if (moves.length > 0 && update.from) {
    checkMayMoveTag(ctx, open, name);
    moves.push(keepFormer(pointer, update.from));
  }
  return { writes: [{ moves, outcomes: [] }] };
}

/** Notes are shared by all, so dropping any takes the right that moving a tag does. */
export async function planGitNotes(
  { actor }: Context,
  { depot }: OpenDepot,
  name: string,
  { from, to }: PushUpdate,
): Promise<Plan> {
  const pointer = { kind: 'notes', name } as const;
  const [current = null] = await depot.resolve([pointer]);
  if (current === to) return { writes: [] };
  if (current !== from) throw new Conflict(`${name} has moved. Fetch it and push again.`);
  if (to && !(await depot.isCommit(to))) throw new BadRequest('Notes must point at a commit.');

  const moves: PointerMove[] = [{ pointer, from, to }];
  if (from && (to === null || !(await depot.contains(to, from)))) {
    if (!can(actor, 'tag.move')) {
      throw new Forbidden(
        'That would drop notes. Fetch them, run "git notes merge", and push again.',
      );
    }
    moves.push(keep(from));
  }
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
  pointers: Pointers,
  branch: string,
  update: PushUpdate & { bypass?: string; hasReviews: boolean; isFastForward: boolean },
): Promise<Plan> {
  const { info, depot } = open;
  const { from, to, bypass, hasReviews, isFastForward } = update;
  const pointer = { kind: 'branch', name: branch } as const;
  const moves = checkedMove(pointers, pointer, update);
  if (moves.length === 0) return { writes: [] };
  if (to && !(await depot.isCommit(to))) throw new BadRequest('A branch must point at a commit.');

  if (from && !isFastForward && (to === null || !(await depot.contains(to, from)))) {
    checkMayDrop(open, branch, to === null);
    // The dropped commits have change numbers, whose pages must still open.
    moves.push(keepFormer(pointer, from));
  }

  const place = { depot: info.name, branch };
  const checks = await planSubmitChecks(ctx, { ...place, from, to, bypass, hasReviews });
  const landings =
    hasReviews && from && to ? await planPushedLandings(ctx, place, { from, to }) : [];
  return {
    writes: [{ moves, outcomes: [] }, ...landings, ...checks],
    branchMove: { branch, from, to },
    advances: to ? { branch, commit: to } : undefined,
  };
}
