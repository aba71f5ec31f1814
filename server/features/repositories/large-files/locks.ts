import type { Lock } from '../../../../models/contracts/repositories/locks.ts';
import { signedIn } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, Forbidden, NotFound } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { transact } from '../../../core/transact.ts';
import { loadDepot, openDepotForWriting } from '../depots/index.ts';
import type { LockQuery } from './protocol.ts';

const MAX_PAGE = 1000;

export class AlreadyLocked extends Conflict {
  readonly lock: Lock;

  constructor(lock: Lock) {
    super(`${lock.path} is already locked by ${lock.user}.`);
    this.lock = lock;
  }
}

export async function listLocks(ctx: Context, name: string): Promise<Lock[]> {
  const { name: depot } = await loadDepot(ctx, name);
  return ctx.db.locks.find({ depot }, { sort: { id: -1 } });
}

/** Newest first. A cursor is the id of a page's first lock, so it survives that lock's release. */
export async function pageOfLocks(
  ctx: Context,
  name: string,
  { path, id, cursor = Number.MAX_SAFE_INTEGER, limit }: LockQuery,
): Promise<{ locks: Lock[]; next: string | undefined }> {
  const { name: depot } = await loadDepot(ctx, name);
  const size = Math.min(limit || MAX_PAGE, MAX_PAGE);
  const found = await ctx.db.locks.find(
    { depot, ...(path && { path }), id: { $lte: cursor, ...(id && { $eq: id }) } },
    { sort: { id: -1 }, limit: size + 1 },
  );
  return { locks: found.slice(0, size), next: found[size]?.id.toString() };
}

export async function lockFile(ctx: Context, name: string, path: string): Promise<Lock> {
  const { name: depot } = (await openDepotForWriting(ctx, name)).info;
  const id = await nextId(ctx, 'lock');
  const lock = { id, depot, path, user: signedIn(ctx.actor), time: now() };
  return transact(ctx, async (tx) => {
    const held = await tx.db.locks.findOne({ depot, path });
    if (held) throw new AlreadyLocked(held);
    await tx.db.locks.insert(lock);
    await tx.record({ type: 'lock.added', data: { lock } });
    return lock;
  });
}

export async function unlockFile(
  ctx: Context,
  name: string,
  { id, force }: { id: number; force?: boolean },
): Promise<Lock> {
  const { name: depot } = (await openDepotForWriting(ctx, name)).info;
  return transact(ctx, async (tx) => {
    const lock = await tx.db.locks.findOne({ depot, id });
    if (!lock) throw new NotFound(`There is no lock ${id}.`);
    if (lock.user !== tx.actor.id && !force) {
      throw new Forbidden(`${lock.path} is locked by ${lock.user}. Breaking that takes force.`);
    }
    await tx.db.locks.delete({ depot, id });
    await tx.record({ type: 'lock.removed', data: { lock } });
    return lock;
  });
}
