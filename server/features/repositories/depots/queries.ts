import type { DepotInfo, DepotView } from '../../../../models/contracts/repositories/depots.ts';
import { protectedBranchesOf } from '../../../../models/rules/repositories/depots.ts';
import { splitAtBranch } from '../../../../models/rules/repositories/path-scope.ts';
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
  const hidden = can(ctx.actor, 'depot.manage')
    ? {}
    : { source: null, error: null, pulls: undefined };
  return {
    ...depot,
    ...hidden,
    protectedBranches: protectedBranchesOf(depot),
    canWrite: can(ctx.actor, 'depot.write', { depot: depot.name }) && !depot.archived,
    cloneUrl: `${publicUrl(ctx.app.settings)}/git/${encodeURIComponent(depot.name)}.git`,
    ...(ctx.app.sshAddress && { sshUrl: `${ctx.app.sshAddress}/${depot.name}.git` }),
  };
}

/** What the names after a depot's in a path may begin with: a branch, or a tag as `@name`. */
export async function headsFor(
  depot: Depot,
  names: readonly string[],
): Promise<{ heads: Map<string, string>; tag: string | null }> {
  const heads = await depot.branches();
  if (!names[0]?.startsWith('@') || splitAtBranch(names, heads.keys())) return { heads, tag: null };
  const tags = new Map([...(await depot.tags())].map(([name, id]) => [`@${name}`, id]));
  const tag = splitAtBranch(names, tags.keys())?.branch;
  const commit = tag && tags.get(tag);
  if (!commit) return { heads, tag: null };
  if (!(await depot.isCommit(commit))) {
    throw new NotFound(`The tag ${tag.slice(1)} does not point at a commit.`);
  }
  return { heads: new Map([[tag, commit]]), tag };
}
