// The health of each depot's default branch.

import { isDeepStrictEqual } from 'node:util';
import type { BranchHealth, WallBranch } from '../../../../models/contracts/feeds/wall.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { retryOnDuplicateKey } from '../../../../models/db/table.ts';
import { belongsOn, type WallScope, wallsOf } from '../../../../models/rules/feeds/wall.ts';
import {
  byDepot,
  landedReviewOf,
  placementOfBranch,
} from '../../../../models/rules/feeds/wall-branches.ts';
import { loadDirectory } from '../../../access/directory.ts';
import { can } from '../../../access/policy.ts';
import type { Actor, Context, Transaction } from '../../../core/context.ts';
import type { Erasure } from '../../../core/erasure.ts';
import { transact } from '../../../core/transact.ts';
import { enqueueOnce, type TaskHandler } from '../../../queue/tasks.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'wall.branch': { depot: string };
  }
}

/** A group's wall shows a branch if one of its members wrote one of this many latest changes. */
const RECENT_CHANGES = 50;

/** Null unless this wall shows the branch to this viewer. A hidden review's results stay hidden. */
export function presentBranch(
  viewer: Actor,
  scope: WallScope,
  row: WallBranch | null,
): BranchHealth | null {
  if (!row || !can(viewer, 'depot.read', row)) return null;
  if (!belongsOn(scope, placementOfBranch(row, viewer.directory), viewer.directory)) return null;
  const { depot, branch, time } = row;
  const review = row.review && can(viewer, 'review.view', row.review) ? row.review : null;
  return {
    ...{ depot, branch, time, health: review?.health ?? 'untested' },
    review: review && { id: review.id, title: review.title },
  };
}

export async function listBranches(
  { actor, db }: Context,
  scope: WallScope,
): Promise<BranchHealth[]> {
  const rows = await db.wallBranches.find({ depot: { $gt: '' } });
  return rows.flatMap((row) => presentBranch(actor, scope, row) ?? []).sort(byDepot);
}

async function storeBranch(
  tx: Transaction,
  depot: string,
  current: WallBranch | null,
): Promise<void> {
  const { wallBranches } = tx.db;
  const previous = await wallBranches.findOne({ depot });
  if (isDeepStrictEqual(previous, current)) return;
  if (!current) await wallBranches.delete({ depot });
  else await (previous ? wallBranches.replace({ depot }, current) : wallBranches.insert(current));

  const directory = await loadDirectory(tx.app, tx.db);
  const places = [previous, current].map((row) => row && placementOfBranch(row, directory));
  const walls = wallsOf(places, directory);
  await tx.record({ type: 'wallBranch.updated', data: { walls, depot, previous, current } });
}

interface Head {
  branch: string;
  commit: string;
}

async function readHead({ app, db }: Context, name: string): Promise<Head | null> {
  const depot = await db.depots.findOne({ name });
  if (depot?.status !== 'ready' || depot.archived) return null;
  const commit = (await app.depots.open(name).branches()).get(depot.defaultBranch);
  return commit ? { branch: depot.defaultBranch, commit } : null;
}

async function rowAt(
  { db }: Context,
  depot: string,
  { branch, commit }: Head,
): Promise<WallBranch | null> {
  const submitted = { depot, status: 'submitted' } as const;
  const change = await db.changes.findOne({ ...submitted, commit });
  if (!change) return null;
  const review = change.review ? await db.reviews.findOne({ id: change.review }) : null;
  const recent = await db.changes.pluck('review', submitted, {
    sort: { id: -1 },
    limit: RECENT_CHANGES,
  });
  const authors = await db.reviews.distinct('author', {
    id: { $in: recent.filter((id) => id !== null) },
  });
  return {
    ...{ depot, branch, people: authors.sort() },
    time: review?.commitStatus?.end ?? change.time,
    review: review && landedReviewOf(review),
  };
}

/** A task, since only Git knows a branch's head, and a transaction may not ask it. */
export const branchTask: TaskHandler<'wall.branch'> = {
  async run(system, { depot }): Promise<void> {
    let stored: WallBranch | null | undefined;
    // Once more until nothing has changed, since a push or a test's result may come in between.
    for (;;) {
      const head = await readHead(system, depot);
      const row = head && (await rowAt(system, depot, head));
      if (isDeepStrictEqual(row, stored)) return;
      await retryOnDuplicateKey(() =>
        transact(system, async (tx) =>
          storeBranch(tx, depot, head && (await rowAt(tx, depot, head))),
        ),
      );
      stored = row;
    }
  },
};

export function planBranch(tx: Transaction, depot: string): Promise<string> {
  return enqueueOnce(tx, 'wall.branch', { depot });
}

export async function followMoves(
  tx: Transaction,
  name: string,
  branches: string[],
): Promise<void> {
  const depot = await tx.db.depots.findOne({ name });
  if (depot && branches.includes(depot.defaultBranch)) await planBranch(tx, name);
}

/** A review's results, title and privacy go on changing after it has landed. */
export async function followLanded(tx: Transaction, review: Review): Promise<void> {
  const row = await tx.db.wallBranches.findOne({ 'review.id': review.id });
  if (row) await storeBranch(tx, row.depot, { ...row, review: landedReviewOf(review) });
}

export function eraseLanded({ db }: Transaction, { review }: Erasure): Promise<void> {
  return db.wallBranches.updateAll({ 'review.id': review }, { $set: { review: null } });
}

/** Adds the depots that are older than this panel. */
export async function catchUpBranches(system: Context): Promise<void> {
  const { db } = system;
  const known = await db.wallBranches.distinct('depot', { depot: { $gt: '' } });
  const filter = { name: { $gt: '', $nin: known }, status: 'ready', archived: false } as const;
  for (const depot of await db.depots.distinct('name', filter)) {
    await transact(system, (tx) => planBranch(tx, depot));
  }
}
