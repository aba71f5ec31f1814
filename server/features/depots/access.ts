import { isDeepStrictEqual } from 'node:util';
import type { AccessEdit, DepotInfo } from '../../../models/contracts/files/depots.ts';
import { changeAccess, transactOnDirectory } from '../../access/directory.ts';
import { authorize } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';
import { Conflict } from '../../core/errors.ts';
import { resolvePrincipals } from '../users/index.ts';
import { loadDepot } from './queries.ts';

export function setDepotAccess(ctx: Context, name: string, edit: AccessEdit): Promise<DepotInfo> {
  authorize(ctx.actor, 'depot.manage');
  return transactOnDirectory(ctx, async (tx) => {
    const current = await loadDepot(tx, name);
    const stored = { readers: current.readers, writers: current.writers };
    if (edit.previous && !isDeepStrictEqual(edit.previous, stored)) {
      throw new Conflict("Someone else has changed this depot's access since you opened it.");
    }
    const depot = {
      ...current,
      readers: edit.readers && (await resolvePrincipals(tx, 'readers', edit.readers)),
      writers: edit.writers && (await resolvePrincipals(tx, 'writers', edit.writers)),
    };
    await tx.db.depots.replace({ name: depot.name }, depot);
    await changeAccess(tx);
    await tx.record({ type: 'depot.updated', data: { depot } });
    return depot;
  });
}
