import {
  CODE_OWNERS_PATHS,
  type OwnerRule,
  ownersOf,
  parseCodeOwners,
} from '../../../../models/rules/people/code-owners.ts';
import { asPrincipal } from '../../../../models/rules/people/principals.ts';
import type { Context } from '../../../core/context.ts';
import { decodeFile } from '../../../core/text.ts';
import type { ChangedFile, Depot } from '../../../depot/depot.ts';
import { lookUpPrincipals } from '../../people/index.ts';

const MAX_FILE_BYTES = 1024 * 1024;

async function readRules(depot: Depot, head: string): Promise<OwnerRule[]> {
  for (const path of CODE_OWNERS_PATHS) {
    const file = await depot.fileAt(head, path);
    const size = file && (await depot.contentSize(file.id));
    if (!file || size === null) continue;
    const content = size <= MAX_FILE_BYTES ? decodeFile(await depot.content(file.id)) : null;
    return content?.format === 'text' ? parseCodeOwners(content.text) : [];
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

/** How many of the files each user or group owns, by the CODEOWNERS of `head`. */
export async function countOwned(
  ctx: Context,
  depot: Depot,
  head: string,
  files: readonly ChangedFile[],
): Promise<Map<string, number>> {
  const paths = files.flatMap(({ path, fromPath }) => (fromPath ? [path, fromPath] : [path]));
  const lists = ownersOf(paths, await readRules(depot, head));
  // Files under one rule share its list, so each list is looked up once.
  const distinct = [...new Set(lists)];
  const find = await lookUpOwners(ctx, [...new Set(distinct.flat())]);
  const known = new Map(
    distinct.map((list) => [list, [...new Set(list.flatMap((one) => find(one) ?? []))]]),
  );
  const byPath = new Map(lists.map((list, index) => [paths[index], known.get(list) ?? []]));

  const counts = new Map<string, number>();
  for (const { path, fromPath } of files) {
    const owners = [path, fromPath ?? path].flatMap((one) => byPath.get(one) ?? []);
    for (const id of new Set(owners)) counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  return counts;
}
