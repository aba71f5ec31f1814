import { namesIn, splitAtBranch } from '../../../../models/rules/repositories/path-scope.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField, NotFound } from '../../../core/errors.ts';
import { headsFor, type OpenDepot, openDepot } from '../depots/index.ts';

/** What a depot path names. With no `within`, that is the whole depot. */
export interface Scope extends OpenDepot {
  /** `path` is empty at the root of the branch. */
  within: { branch: string; head: string; path: string } | null;
}

/** Null for the empty path, which is every depot. */
export async function openScope(ctx: Context, depotPath = ''): Promise<Scope | null> {
  const [name, ...names] = namesIn(depotPath);
  if (name === undefined) return null;
  if (names.includes('.') || names.includes('..')) {
    throw invalidField('path', 'Must not have "." or ".." as a name in it.');
  }
  const open = await openDepot(ctx, name);
  if (names.length === 0) return { ...open, within: null };

  const { heads: branches } = await headsFor(open.depot, names);
  const place = splitAtBranch(names, branches.keys());
  const head = place && branches.get(place.branch);
  if (!head) throw new NotFound(`No branch of the depot ${name} holds ${names.join('/')}.`);
  // As in a project's paths, `folder/...` is all in the folder, unless a file has that name.
  const isWildcard = names.at(-1) === '...' && !(await open.depot.fileAt(head, place.path));
  const path = isWildcard ? place.path.replace(/\/?\.{3}$/, '') : place.path;
  return { ...open, within: { ...place, path, head } };
}
