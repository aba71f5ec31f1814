import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { PathQuery, Place } from '../../../../models/contracts/repositories/files.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { namesIn, splitAtBranch } from '../../../../models/rules/repositories/path-scope.ts';
import {
  parseRevision,
  type RevisionSpec,
} from '../../../../models/rules/repositories/revisions.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField, NotFound } from '../../../core/errors.ts';
import type { Depot } from '../../../depot/depot.ts';
import { findSubmitted, loadChange } from '../changes/index.ts';
import { headsFor, type OpenDepot, openDepot } from '../depots/index.ts';

/** A path of a branch, at the commit that a request asks for. */
export interface Location {
  store: Depot;
  depot: string;
  branch: string;
  path: string;
  head: string;
  commit: string;
  /** The change that `@=` names. It may be pending, and so on no branch. */
  pinned: Change | null;
  /** `branch` is a tag. */
  isTag: boolean;
}

/** As much of a location as it takes to read a file. */
export type FileAt = Omit<Location, 'pinned' | 'isTag'>;

/** A depot, and the names that follow it in a path. */
export interface InDepot extends OpenDepot {
  /** If the names begin with a tag, that stands alone in place of the branches. */
  branches: Map<string, string>;
  isTag: boolean;
  names: string[];
}

/** Null for the empty path. */
export async function enterDepot(ctx: Context, path = ''): Promise<InDepot | null> {
  const [name, ...names] = namesIn(path);
  if (name === undefined) return null;
  if (names.includes('.') || names.includes('..')) {
    throw invalidField('path', 'Must not have "." or ".." as a name in it.');
  }
  const open = await openDepot(ctx, name);
  const { heads, tag } = await headsFor(open.depot, names);
  return { ...open, branches: heads, isTag: tag !== null, names };
}

/**
 * Change numbers grow along first parents, so a binary search finds the last one that is early
 * enough.
 */
async function commitAsOf(ctx: Context, at: Location, change: number): Promise<string> {
  const commits = await at.store.browser.firstParents(at.head);
  let [low, high] = [0, commits.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const numbered = await findSubmitted(ctx, at.depot, commits[middle] ?? '');
    if (numbered && numbered.id <= change) high = middle;
    else low = middle + 1;
  }
  const commit = commits[low];
  if (!commit) throw new NotFound(`The branch ${at.branch} has nothing as of change ${change}.`);
  return commit;
}

async function commitFor(ctx: Context, at: Location, spec: RevisionSpec): Promise<string> {
  if (spec.kind === 'asOf') return commitAsOf(ctx, at, spec.number);
  if (spec.kind !== 'revision') return at.pinned?.commit ?? at.head;
  const revisions = at.path ? await at.store.browser.revisions(at.head, at.path) : [];
  const commit = revisions[spec.number - 1]?.commit;
  if (!commit) throw new NotFound(`${toDepotFile(at, at.path)} has no revision ${spec.number}.`);
  return commit;
}

export async function locateIn(ctx: Context, within: InDepot, v?: string): Promise<Location> {
  const { info, depot: store, branches, isTag, names } = within;
  const spec = parseRevision(v);
  if (!spec) throw invalidField('v', 'Must be a revision (3 or #3) or a change (@120 or @=120).');

  const pinned = spec.kind === 'inChange' ? await loadChange(ctx, spec.number) : null;
  if (pinned && pinned.depot !== info.name) {
    throw new NotFound(`Change ${pinned.id} is not in the depot ${info.name}.`);
  }
  // A change can still be browsed after its branch is deleted.
  const place = splitAtBranch(names, [...branches.keys(), ...(pinned ? [pinned.branch] : [])]);
  const head = place && (branches.get(place.branch) ?? pinned?.commit);
  if (!head) throw new NotFound(`No branch of the depot ${info.name} holds /${names.join('/')}.`);

  const atHead = { ...place, store, depot: info.name, head, commit: head, pinned, isTag };
  return { ...atHead, commit: await commitFor(ctx, atHead, spec) };
}

/** Where a path and a revision lead, for someone who may read the depot. */
export async function locate(ctx: Context, { path, v }: PathQuery): Promise<Location> {
  const within = await enterDepot(ctx, path);
  if (!within) throw invalidField('path', 'Must name a depot and a branch.');
  return locateIn(ctx, within, v);
}

export async function presentPlace(ctx: Context, at: Location): Promise<Place> {
  const { depot, branch, path, commit } = at;
  const change = at.pinned ?? (await findSubmitted(ctx, depot, commit));
  const isHead = commit === at.head && !at.isTag;
  return { depot, branch, path, commit, change: change?.id ?? null, isHead };
}

export function nothingAt(at: FileAt, what = 'file or folder'): NotFound {
  const when = at.commit === at.head ? '' : ' at that revision';
  return new NotFound(`There is no ${what} ${toDepotFile(at, at.path)}${when}.`);
}
