// Sets a mirror's branches and tags to its upstream's. They have already moved, so no rule applies.

import type { Rewrite } from '../../../../models/contracts/landing/mirrors.ts';
import type { BranchHead, Outcomes } from '../../../../models/db/records.ts';
import { protectedBranchesOf } from '../../../../models/rules/repositories/depots.ts';
import { now } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import type { Depot } from '../../../depot/depot.ts';
import { keepFormer } from '../../../depot/keep-alive.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import type { SharedMove } from '../../../depot/upstream.ts';
import {
  adoptDefaultBranch,
  type DepotWrite,
  type DepotWriter,
  findSubmitted,
  type OpenDepot,
  updateMirror,
} from '../../repositories/index.ts';
import { followDeletedBranches, planPushedLandings } from '../../reviews/index.ts';
import { updateFollowers } from '../pushes/index.ts';

declare module '../../../../models/db/records.ts' {
  interface Outcomes {
    upstreamRewritten: { rewrites: Rewrite[] };
  }
}

const REWRITES_KEPT = 20;

/** A move that drops commits: a rewrite or a deletion. */
export type Loss = SharedMove & { from: string };

async function takesAway(depot: Depot, { pointer, from, to }: SharedMove): Promise<boolean> {
  if (from === null) return false;
  return pointer.kind === 'tag' || to === null || !(await depot.contains(to, from));
}

export async function lossesAmong(depot: Depot, moves: readonly SharedMove[]): Promise<Loss[]> {
  const losses: Loss[] = [];
  for (const move of moves) if (await takesAway(depot, move)) losses.push(move as Loss);
  return losses;
}

function headsOf(moves: readonly SharedMove[]): BranchHead[] {
  return moves.flatMap(({ pointer: { kind, name }, to }) =>
    kind === 'branch' && to ? [{ branch: name, commit: to }] : [],
  );
}

/** An upstream without branches is more likely broken, or the wrong one, than emptied on purpose. */
export async function checkNotEmptied(
  depot: Depot,
  url: string,
  moves: readonly SharedMove[],
): Promise<void> {
  const deleted = moves.filter(({ pointer, to }) => pointer.kind === 'branch' && to === null);
  if (deleted.length === 0 || headsOf(moves).length > 0) return;
  if (deleted.length === (await depot.branches()).size) {
    throw new Conflict(
      `The upstream ${url} has no branches. Push the depot's branches there first.`,
    );
  }
}

/** Null for a deletion that is only tidying up. */
async function describeRewrite(
  ctx: Context,
  { info, depot }: OpenDepot,
  { pointer: { name: branch }, from, to }: Loss,
): Promise<Rewrite | null> {
  const isSerious =
    [info.defaultBranch, ...protectedBranchesOf(info)].includes(branch) ||
    (await ctx.db.reviews.findOne({ depot: info.name, branch })) !== null;
  if (to === null && !isSerious) return null;
  const dropped = await depot.countCommits({ heads: [from], excluding: to ? [to] : [] });
  const change = (await findSubmitted(ctx, info.name, from))?.id ?? null;
  return { branch, from, to, change, dropped, isSerious, time: now() };
}

/**
 * Keeps the commits that the moves drop, since changes and reviews refer to them, and reports them.
 */
async function planLosses(ctx: Context, open: OpenDepot, moves: SharedMove[]): Promise<DepotWrite> {
  const losses = await lossesAmong(open.depot, moves);
  const rewrites: Rewrite[] = [];
  for (const loss of losses.filter(({ pointer }) => pointer.kind === 'branch')) {
    const rewrite = await describeRewrite(ctx, open, loss);
    if (rewrite) rewrites.push(rewrite);
  }
  return {
    moves: losses.map(({ pointer, from }) => keepFormer(pointer, from)),
    outcomes: rewrites.length > 0 ? [{ kind: 'upstreamRewritten', data: { rewrites } }] : [],
  };
}

async function planLandings(
  ctx: Context,
  depot: string,
  moves: SharedMove[],
): Promise<DepotWrite[]> {
  const writes: DepotWrite[] = [];
  for (const { pointer, from, to } of moves) {
    if (pointer.kind !== 'branch' || !from || !to) continue;
    writes.push(...(await planPushedLandings(ctx, { depot, branch: pointer.name }, { from, to })));
  }
  return writes;
}

export async function recordFetched(
  ctx: Context,
  writer: DepotWriter,
  moves: SharedMove[],
): Promise<void> {
  const { info, depot } = writer;
  const known = [...new Set((await depot.branches()).values())];

  // By themselves and first: Git cannot replace `a` with `a/b` in one step.
  const deletions = moves.filter(({ to }) => to === null);
  await writer.adopt([
    { moves: deletions, outcomes: [] },
    await planLosses(ctx, writer, deletions),
  ]);

  const updates = moves.filter(({ to }) => to !== null);
  const heads = headsOf(updates);
  await writer.adopt([
    { moves: updates, outcomes: [] },
    await planLosses(ctx, writer, updates),
    ...(await planLandings(ctx, info.name, updates)),
    {
      moves: [],
      outcomes:
        heads.length > 0 ? [{ kind: 'submitted', data: { heads, known, imported: true } }] : [],
    },
  ]);
  const branchMoves = moves.flatMap(({ pointer: { kind, name }, from, to }) =>
    kind === 'branch' ? { branch: name, from, to } : [],
  );
  const adopted = { ...writer, info: await adoptDefaultBranch(ctx, info.name) };
  await followDeletedBranches(ctx, adopted, branchMoves);
  await updateFollowers(ctx, { writer, planner: (_name, plan) => plan(ctx, writer) }, heads);
}

/** Everyday rewrites of work in progress never push a serious one off the list. */
function latest(rewrites: Rewrite[]): Rewrite[] {
  const kept = [true, false].flatMap((kind) =>
    rewrites.filter(({ isSerious }) => isSerious === kind).slice(-REWRITES_KEPT),
  );
  return kept.sort((a, b) => a.time - b.time);
}

export function recordRewrites(
  _ctx: Context,
  { rewrites }: Outcomes['upstreamRewritten'],
  depot: string,
): FinalStep {
  return async (tx) => {
    const earlier = (await tx.db.mirrors.findOne({ depot }))?.rewrites ?? [];
    await updateMirror(tx, depot, { $set: { rewrites: latest([...earlier, ...rewrites]) } });
  };
}
