import type { Mirror, MirrorView } from '../../../../models/contracts/landing/mirrors.ts';
import type { StoredMirror } from '../../../../models/db/schemas/landing.ts';
import { authorize, can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { describeMirror, loadDepot } from '../../repositories/index.ts';

export function presentMirror({ actor }: Context, mirror: Mirror): MirrorView {
  if (can(actor, 'depot.manage')) return mirror;
  // Writers may see the upstream's address, since its refusals name it anyway.
  const hidden = can(actor, 'depot.write', mirror)
    ? {}
    : { url: null, problem: null, rejection: null };
  return { ...mirror, ...hidden, username: '' };
}

export async function listMirrors(ctx: Context): Promise<MirrorView[]> {
  authorize(ctx.actor, 'site.view');
  const mirrors = await ctx.db.mirrors.find({}, { sort: { depot: 1 } });
  return mirrors
    .filter((mirror) => can(ctx.actor, 'depot.read', mirror))
    .map((mirror) => presentMirror(ctx, describeMirror(mirror)));
}

export async function loadMirror(ctx: Context, name: string): Promise<StoredMirror> {
  const { name: depot } = await loadDepot(ctx, name);
  const mirror = await ctx.db.mirrors.findOne({ depot });
  if (!mirror) throw new Conflict(`The depot ${depot} is not a mirror.`);
  return mirror;
}
