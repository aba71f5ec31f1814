import { isDeepStrictEqual } from 'node:util';
import type {
  AccessChange,
  AccessEdit,
  DepotInfo,
} from '../../../../models/contracts/repositories/depots.ts';
import { changeDirectory, transactOnDirectory } from '../../../access/directory.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { resolvePrincipals } from '../../people/index.ts';
import { loadDepot } from './queries.ts';

type Access = Pick<DepotInfo, keyof AccessChange>;

export const OPEN_ACCESS: Access = { readers: null, writers: null, requireLogin: false };

function accessOf({ readers, writers, requireLogin }: Access): Access {
  return { readers, writers, requireLogin };
}

export function differInAccess(one: Access, other: Access): boolean {
  return !isDeepStrictEqual(accessOf(one), accessOf(other));
}

/** Refuses a reader or writer who does not exist. */
export async function accessAfter(
  ctx: Context,
  current: Access,
  change: AccessChange,
): Promise<Access> {
  const resolve = async (list: 'readers' | 'writers'): Promise<string[] | null> => {
    const names = change[list];
    return names === undefined ? current[list] : names && resolvePrincipals(ctx, list, names);
  };
  return {
    readers: await resolve('readers'),
    writers: await resolve('writers'),
    requireLogin: change.requireLogin ?? current.requireLogin,
  };
}

/** Stores a change to a depot's record and to who may use it. The caller has checked the right to. */
export async function updateDepot(
  tx: Transaction,
  name: string,
  change: AccessChange & Partial<Omit<DepotInfo, keyof Access>>,
): Promise<DepotInfo> {
  const current = await loadDepot(tx, name);
  const depot = { ...current, ...change, ...(await accessAfter(tx, current, change)) };
  await tx.db.depots.replace({ name: depot.name }, depot);
  if (differInAccess(current, depot)) await changeDirectory(tx);
  await tx.record({ type: 'depot.updated', data: { depot } });
  return depot;
}

export function setDepotAccess(
  ctx: Context,
  name: string,
  { previous, ...change }: AccessEdit,
): Promise<DepotInfo> {
  authorize(ctx.actor, 'depot.manage');
  return transactOnDirectory(ctx, async (tx) => {
    const { readers, writers } = await loadDepot(tx, name);
    if (previous && !isDeepStrictEqual(previous, { readers, writers })) {
      throw new Conflict("Someone else has changed this depot's access since you opened it.");
    }
    return updateDepot(tx, name, change);
  });
}
