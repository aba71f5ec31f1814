import { createHash } from 'node:crypto';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Pointer, PointerMove } from '../../../models/db/records.ts';
import { trialName } from '../../../models/rules/automation/trials.ts';
import { candidateName } from '../../../models/rules/landing/queue.ts';
import { namesClash } from '../../../models/rules/repositories/depots.ts';
import { Conflict } from '../../core/errors.ts';
import type { PushTarget } from '../depot.ts';
import { isKeepAlivePointer } from '../keep-alive.ts';
import { type Git, GitError } from './git.ts';

export const HIDDEN_REFS = 'refs/waggle';
export const BRANCHES = 'refs/heads/';
export const TAGS = 'refs/tags/';
export const NOTES = 'refs/notes/';

const MAX_NAMES_AS_ARGUMENTS = 100;

const MAX_LOOSE_REVIEWS = 100;

const NAMESPACES = [
  [BRANCHES, 'branch'],
  [TAGS, 'tag'],
  [NOTES, 'notes'],
  ['refs/for/', 'for'],
  ['refs/shelve/', 'shelve'],
] as const;

/** Named by a hash, since branch `a/b` may replace branch `a`, and their refs would then clash. */
export function formerHeadsOf(branch: string): string {
  return `${HIDDEN_REFS}/former/${createHash('sha1').update(branch).digest('hex')}`;
}

export function refOf(pointer: Pointer): string {
  switch (pointer.kind) {
    case 'branch':
      return BRANCHES + pointer.name;
    case 'tag':
      return TAGS + pointer.name;
    case 'notes':
      return NOTES + pointer.name;
    case 'version':
      return `refs/reviews/${pointer.review}/${pointer.version}`;
    case 'candidate':
      return `refs/reviews/${pointer.review}/${candidateName(pointer.number)}`;
    case 'trial':
      return `refs/reviews/${pointer.review}/${trialName(pointer.number)}`;
    case 'shelf':
      return `${HIDDEN_REFS}/shelves/${pointer.change}`;
    case 'dropped':
      return `${HIDDEN_REFS}/dropped/${pointer.commit}`;
    case 'formerHead':
      return `${formerHeadsOf(pointer.branch)}/${pointer.commit}`;
  }
}

export function targetOf(ref: string): PushTarget {
  const review = /^refs\/reviews\/([1-9]\d{0,14})$/.exec(ref)?.[1];
  if (review) return { kind: 'review', id: Number(review) };

  const namespace = NAMESPACES.find(([prefix]) => ref.startsWith(prefix));
  if (!namespace) return { kind: 'unknown' };
  return { kind: namespace[1], name: ref.slice(namespace[0].length) };
}

/** At least the refs at or under these names, each with the object it points at. */
export async function listRefs(git: Git, names: readonly string[]): Promise<Map<string, string>> {
  if (names.length === 0) return new Map();
  const patterns = names.length > MAX_NAMES_AS_ARGUMENTS ? [] : names;
  const listing = await git.text([
    'for-each-ref',
    '--format=%(refname) %(objectname)',
    '--',
    ...patterns,
  ]);
  const lines = listing.split('\n').filter(Boolean);
  return new Map(lines.map((line) => line.split(' ') as [string, string]));
}

export async function listBranches(git: Git): Promise<Map<string, string>> {
  const refs = await listRefs(git, [BRANCHES]);
  return new Map([...refs].map(([ref, id]) => [ref.slice(BRANCHES.length), id]));
}

export async function listTags(git: Git): Promise<Map<string, string>> {
  const listing = await git.text(['show-ref', '--tags', '--dereference'], { mayExitWithOne: true });
  const tags = new Map<string, string>();
  for (const line of listing.split('\n').filter(Boolean)) {
    const [id = '', ref = ''] = line.split(' ');
    // An annotated tag has a second line, `<name>^{}`, with what it leads to.
    tags.set(ref.slice(TAGS.length).replace(/\^\{\}$/, ''), id);
  }
  return tags;
}

function updateCommand({ pointer, from, to }: PointerMove): string {
  const ref = refOf(pointer);
  if (isKeepAlivePointer(pointer)) return `update ${ref}\0${to}\0\0`;
  if (to === null) return `delete ${ref}\0${from}\0`;
  return from === null ? `create ${ref}\0${to}\0` : `update ${ref}\0${to}\0${from}\0`;
}

/** The deletions that must come first: `a` must be gone before `a/b` can be created. */
function deletionsInTheWay(moves: readonly PointerMove[]): PointerMove[] {
  const created = moves.filter(({ from }) => from === null).map(({ pointer }) => refOf(pointer));
  return moves.filter(
    ({ pointer, to }) => to === null && created.some((ref) => namesClash(ref, refOf(pointer))),
  );
}

/** Git cannot replace `a` with `a/b` in one transaction, so that takes two. */
export async function updateRefs(git: Git, moves: readonly PointerMove[]): Promise<void> {
  const inTheWay = deletionsInTheWay(moves);
  const first =
    inTheWay.length > 0 ? moves.filter(({ pointer }) => isKeepAlivePointer(pointer)) : [];
  const early = new Set([...first, ...inTheWay]);
  if (early.size > 0) await transactOnRefs(git, [...early]);
  await transactOnRefs(
    git,
    moves.filter((move) => !early.has(move)),
  );
}

async function transactOnRefs(git: Git, moves: readonly PointerMove[]): Promise<void> {
  // Without the closing `commit`, input cut short by a crash changes nothing.
  const input = `start\0${moves.map(updateCommand).join('')}commit\0`;
  try {
    await git.run(['update-ref', '-z', '--stdin'], { input });
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const refused = /cannot (lock|update|process) |multiple updates|invalid ref format/;
    // These errors come from a lock or the disk, not from a ref at an unexpected commit.
    const hindered = /\.lock': File exists|couldn't write|No space left|quota exceeded/;
    if (!refused.test(error.reason) || hindered.test(error.reason)) throw error;
    throw new Conflict(`Git refused: ${error.reason.replace(/^fatal: (commit: )?/, '')}`);
  }
}

/** Git reads a loose ref far more slowly than a packed one, and lists them all for each push. */
export async function packRefsIfMany(git: Git, repository: string): Promise<void> {
  const reviews = await readdir(join(repository, 'refs', 'reviews'));
  if (reviews.length >= MAX_LOOSE_REVIEWS) await git.run(['pack-refs', '--all']);
}

export async function removeRefLocks(repository: string): Promise<void> {
  const refs = await readdir(join(repository, 'refs'), { recursive: true });
  const locks = refs.filter((ref) => ref.endsWith('.lock')).map((ref) => join('refs', ref));
  const others = ['HEAD.lock', 'packed-refs.lock', 'packed-refs.new', 'reftable/tables.list.lock'];
  for (const lock of [...locks, ...others]) {
    await rm(join(repository, lock), { force: true });
  }
}
