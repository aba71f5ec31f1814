import type { OwnedFiles } from '../../../../models/contracts/reviews/reviews.ts';
import { demandsOn } from '../../../../models/rules/automation/branch-demands.ts';
import {
  CODE_OWNERS_PATHS,
  type OwnerRule,
  ownersOf,
  parseCodeOwners,
} from '../../../../models/rules/people/code-owners.ts';
import { asPrincipal } from '../../../../models/rules/people/principals.ts';
import type { BranchRef } from '../../../../models/rules/repositories/depot-path.ts';
import type { Context } from '../../../core/context.ts';
import { decodeFile } from '../../../core/text.ts';
import type { ChangedFile, Depot } from '../../../depot/depot.ts';
import { lookUpPrincipals } from '../../people/index.ts';

const MAX_FILE_BYTES = 1024 * 1024;

/** Null for a file that cannot be read as rules. */
async function readRules(depot: Depot, head: string): Promise<OwnerRule[] | null> {
  for (const path of CODE_OWNERS_PATHS) {
    const file = await depot.fileAt(head, path);
    const size = file && (await depot.contentSize(file.id));
    if (!file || size === null) continue;
    const content = size <= MAX_FILE_BYTES ? decodeFile(await depot.content(file.id)) : null;
    return content?.format === 'text' ? parseCodeOwners(content.text) : null;
  }
  return [];
}

/** Waggle has no organisations, so `@org/group` is the group of that name, whatever the org. */
function principalIn(owner: string): string {
  const [name = '', group] = owner.slice(1).split('/');
  return group ? asPrincipal(group) : name;
}

async function lookUpOwners(
  ctx: Context,
  owners: readonly string[],
): Promise<(owner: string) => string | undefined> {
  const handles = owners.filter((owner) => owner.startsWith('@'));
  const find = await lookUpPrincipals(ctx, handles.map(principalIn));
  const users = await ctx.db.users.find({
    emails: { $in: owners.map((one) => one.toLowerCase()) },
  });
  const byAddress = new Map(users.flatMap(({ id, emails }) => emails.map((email) => [email, id])));
  return (owner) =>
    owner.startsWith('@') ? find(principalIn(owner)) : byAddress.get(owner.toLowerCase());
}

/**
 * The owners of each of `paths` that has any, as principals, by the CODEOWNERS of `head`. The list
 * is empty if they have no account or could not be worked out, which must not read as unowned.
 */
async function findOwners(
  ctx: Context,
  depot: Depot,
  head: string,
  paths: readonly string[],
): Promise<Map<string, string[]>> {
  const rules = await readRules(depot, head);
  const lists = rules ? ownersOf(paths, rules) : paths.map(() => null);
  // Files under one rule share its list, so each list is looked up once.
  const distinct = [...new Set(lists)].map((list) => [list, list ?? []] as const);
  const find = await lookUpOwners(ctx, [...new Set(distinct.flatMap(([, names]) => names))]);
  const known = new Map(
    distinct.map(([list, names]) => [list, [...new Set(names.flatMap((one) => find(one) ?? []))]]),
  );
  return new Map(
    paths.flatMap((path, index) => {
      const list = lists[index] ?? null;
      return list?.length === 0 ? [] : [[path, known.get(list) ?? []]];
    }),
  );
}

export function pathsIn(files: readonly ChangedFile[]): string[] {
  return files.flatMap(({ path, fromPath }) => (fromPath ? [path, fromPath] : [path]));
}

/** How many of the files each user or group owns, by the CODEOWNERS of `head`. */
export async function countOwned(
  ctx: Context,
  depot: Depot,
  head: string,
  files: readonly ChangedFile[],
): Promise<Map<string, number>> {
  const byPath = await findOwners(ctx, depot, head, pathsIn(files));
  const counts = new Map<string, number>();
  for (const file of files) {
    const owners = pathsIn([file]).flatMap((path) => byPath.get(path) ?? []);
    for (const id of new Set(owners)) counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  return counts;
}

/** The paths, grouped by their owners. None unless the branch, which is at `head`, asks for owners. */
export async function findOwnedFiles(
  ctx: Context,
  place: BranchRef,
  head: string,
  loadPaths: () => Promise<readonly string[]>,
): Promise<OwnedFiles[]> {
  if (!demandsOn(ctx.actor.directory, place)?.owners) return [];
  const depot = ctx.app.depots.open(place.depot);
  const paths = [...new Set(await loadPaths())].sort();
  const groups = new Map<string, OwnedFiles>();
  for (const [path, owners] of await findOwners(ctx, depot, head, paths)) {
    const group = groups.get(`${owners}`) ?? { owners, path, count: 0 };
    groups.set(`${owners}`, { ...group, count: group.count + 1 });
  }
  return [...groups.values()];
}
