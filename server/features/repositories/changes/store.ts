// The writes that reviews make to the changes they are made of.

import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import { holdsIn } from '../../../../models/rules/people/privacy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import type { Erasure } from '../../../core/erasure.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { unreviewedAmong } from './queries.ts';

export async function linkToReview({ db }: Transaction, id: number, review: number): Promise<void> {
  // The change is usually new in this transaction, and then this takes no trip to the database.
  const change = await db.changes.findOne({ id });
  if (change) await db.changes.replace({ id }, { ...change, review });
}

/** Leaves alone the commits that already belong to a review. */
export function linkCommitsToReview(
  { db }: Transaction,
  { depot, commits }: { depot: string; commits: string[] },
  review: number,
): Promise<void> {
  return db.changes.updateAll(unreviewedAmong(depot, commits), { $set: { review } });
}

export function replaceChange({ db }: Transaction, change: Change): Promise<void> {
  return db.changes.replace({ id: change.id }, change);
}

/** For a commit whose author has an address that no account knows. */
export async function creditChange({ db }: Transaction, id: number, user: string): Promise<void> {
  await db.changes.update({ id }, { $set: { shelvedBy: user } });
}

/** Does nothing if the change is submitted or, given `shelvedBy`, is someone else's. */
export async function describePendingChange(
  { db }: Transaction,
  change: { id: number; shelvedBy?: string },
  description: string,
): Promise<void> {
  await db.changes.update({ ...change, status: 'pending' }, { $set: { description } });
}

/** They stay readable by their numbers, since versions and comments rest on them. */
export function cleanUpChanges({ db }: Transaction, ids: readonly number[]): Promise<void> {
  return db.changes.updateAll(
    { id: { $in: ids }, status: 'pending' },
    { $set: { cleanedUp: true } },
  );
}

/** For a pending change that is in no review. */
export async function setChangeHolds(
  tx: Transaction,
  id: number,
  holds: Affected[],
): Promise<void> {
  if (!(await tx.db.changes.update({ id, review: null }, { $set: { holds } }))) return;
  await tx.record({ type: 'change.held', data: { change: id, holds } });
}

export const changeReactions: Reactions = {
  // The changes that outlive a review stay as private as it was.
  'review.removed': ({ db }, { id, projects }) =>
    db.changes.updateAll({ review: id }, { $set: { review: null, holds: holdsIn(projects) } }),
};

export function eraseChanges({ db }: Transaction, { changes }: Erasure): Promise<number> {
  return db.changes.delete({ id: { $in: changes } });
}

/** There can be too many for one transaction. */
export function deleteSubmitted({ db }: Context, depot: string): Promise<number> {
  return db.changes.delete({ depot, status: 'submitted' });
}
