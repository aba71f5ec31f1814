import type { DepotInfo, DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { protectedBranchesOf } from '../../../../models/rules/repositories/depots.ts';
import { authorize, can } from '../../../access/policy.ts';
import { publicUrl } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, NotFound } from '../../../core/errors.ts';
import type { Depot } from '../../../depot/depot.ts';

/** A depot's record together with its files and history. */
export interface OpenDepot {
  info: DepotInfo;
  depot: Depot;
}

export async function loadDepot(ctx: Context, name: string): Promise<DepotInfo> {
  authorize(ctx.actor, 'depot.read', { depot: name });
  const info = await ctx.db.depots.findOne({ name: name.normalize('NFC') });
  if (!info) throw new NotFound(`There is no depot ${name}.`);
  return info;
}

export async function openDepot(ctx: Context, name: string): Promise<OpenDepot> {
  const info = await loadDepot(ctx, name);
  if (info.status === 'importing') throw new Conflict(`The depot ${name} is still being imported.`);
  if (info.status === 'failed') throw new Conflict(`The import of the depot ${name} failed.`);
  return { info, depot: ctx.app.depots.open(info.name) };
}

export async function listDepots(ctx: Context): Promise<DepotView[]> {
  authorize(ctx.actor, 'site.view');
  const depots = await ctx.db.depots.find({}, { sort: { name: 1 } });
  return depots
    .filter(({ name }) => can(ctx.actor, 'depot.read', { depot: name }))
    .map((depot) => presentDepot(ctx, depot));
}

export function presentDepot(
  ctx: Context,
  { guardsDefault: _own, ...depot }: DepotInfo,
): DepotView {
  // The source and the error can name paths on the server, and other hosts.
  const hidden = can(ctx.actor, 'depot.manage') ? {} : { source: null, error: null };
  return {
    ...depot,
    ...hidden,
    protectedBranches: protectedBranchesOf(depot),
    canWrite: can(ctx.actor, 'depot.write', { depot: depot.name }) && !depot.archived,
    cloneUrl: `${publicUrl(ctx.app.settings)}/git/${encodeURIComponent(depot.name)}.git`,
  };
}
