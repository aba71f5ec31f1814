// Copying, checking and repacking a whole repository.
import { readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { PointerMove } from '../../../models/db/records.ts';
import { hasCode } from '../../core/errors.ts';
import { filesUnder, linkFolder } from '../../core/folders.ts';
import type { CopyState } from '../depot.ts';
import { createRepository, objectFormatOf } from './formats.ts';
import { type Git, GitError } from './git.ts';
import { BRANCHES, refOf } from './refs.ts';

const LARGE_FILES = join('lfs', 'objects');

/** Where `git gc --auto` would start. Loose objects are counted in one folder of the 256. */
const REPACK_AT = { packs: 50, looseInOneFolder: 27 };

const ABANDONED_MS = 24 * 60 * 60 * 1000;

async function listing(git: Git): Promise<Buffer> {
  return (await git.run(['for-each-ref', '--format=%(objectname) %(refname)'])).output;
}

/** Each byte is read as one character, since a ref's name need not be UTF-8. */
function afterMoves(refs: Buffer, moves: readonly PointerMove[]): Buffer {
  const lines = refs.toString('latin1').matchAll(/(\w+) ([^\n]+)\n/g);
  const ids = new Map([...lines].map(([, id, ref = '']) => [ref, id]));
  for (const { pointer, to } of moves) {
    const ref = Buffer.from(refOf(pointer)).toString('latin1');
    if (to === null) ids.delete(ref);
    else ids.set(ref, to);
  }
  const sorted = [...ids.keys()].sort().map((ref) => `${ids.get(ref)} ${ref}\n`);
  return Buffer.from(sorted.join(''), 'latin1');
}

/** The commits at which a shallow history ends. Null for a whole one. */
function readShallow(repository: string): Promise<Buffer | null> {
  return readFile(join(repository, 'shallow')).catch((error: unknown) => {
    if (hasCode(error, 'ENOENT')) return null;
    throw error;
  });
}

/**
 * Snapshots the refs. No object is removed before the next repack or prune, so objects can be copied later.
 */
export async function snapshot(
  git: Git,
  repository: string,
): Promise<(to: string, state: CopyState) => Promise<void>> {
  const original = git.inRepository(repository);
  const listed = await listing(original);

  return async (to, { moves, unsettled, defaultBranch }) => {
    const refs = afterMoves(listed, moves);
    const copy = await createRepository(git, to, await objectFormatOf(original));
    const shallow = await readShallow(repository);
    if (shallow) await writeFile(join(to, 'shallow'), shallow);
    const alternates = join(to, 'objects', 'info', 'alternates');
    await writeFile(alternates, `${join(repository, 'objects')}\n`);
    // Git packs only reachable objects, so these commits get temporary refs.
    const passing = unsettled.map((id, index) => Buffer.from(`${id} refs/unsettled/${index}\n`));
    await writeFile(join(to, 'packed-refs'), Buffer.concat([refs, ...passing]));
    await copy.run(['symbolic-ref', 'HEAD', BRANCHES + defaultBranch]);
    await copy.run(['repack', '-a', '-d', '-q', '--no-write-bitmap-index']);
    await rm(alternates);

    const damage = await findDamage(copy);
    if (damage) throw new GitError('fsck', damage);
    await writeFile(join(to, 'packed-refs'), refs);
    if (!refs.equals(await listing(copy)))
      throw new Error('Git does not find the refs in its copy');
    await linkFolder(join(repository, LARGE_FILES), join(to, LARGE_FILES));
  };
}

/** What Git finds wrong, or null. */
export async function findDamage(git: Git): Promise<string | null> {
  try {
    // An imported history may have flaws of form, which `--connectivity-only` leaves alone.
    await git.run(['fsck', '--connectivity-only', '--no-dangling', '--no-progress']);
    return null;
  } catch (error) {
    if (error instanceof GitError) return error.reason || 'Objects are missing.';
    throw error;
  }
}

export async function needsRepack(repository: string): Promise<boolean> {
  const packs = await filesUnder(join(repository, 'objects', 'pack'));
  const loose = await filesUnder(join(repository, 'objects', '17'));
  const packCount = packs.filter((name) => name.endsWith('.pack')).length;
  return packCount > REPACK_AT.packs || loose.length > REPACK_AT.looseInOneFolder;
}

/** Deletes what a killed push or fetch was receiving. */
async function sweep(folder: string): Promise<void> {
  for (const name of (await readdir(folder)).filter((one) => /^\.?tmp[-_]/.test(one))) {
    const { mtimeMs } = await stat(join(folder, name)).catch(() => ({ mtimeMs: 0 }));
    if (mtimeMs > Date.now() - ABANDONED_MS) continue;
    await rm(join(folder, name), { recursive: true, force: true });
  }
}

/** Prunes no object, since a push or a commit in progress has objects that no ref reaches yet. */
export async function repack(git: Git, repository: string, signal: AbortSignal): Promise<void> {
  const own = git.inRepository(repository);
  await own.run(['pack-refs', '--all'], { signal });
  await own.run(['repack', '-d', '-q', '--geometric=2', '--no-write-bitmap-index'], { signal });
  await sweep(join(repository, 'objects'));
  await sweep(join(repository, 'objects', 'pack'));
}

export async function indexHistory(
  git: Git,
  repository: string,
  signal: AbortSignal,
): Promise<void> {
  // A killed run leaves its lock behind.
  await rm(join(repository, 'objects', 'info', 'commit-graph.lock'), { force: true });
  const args = ['commit-graph', 'write', '--reachable', '--changed-paths'];
  await git.inRepository(repository).run(args, { signal });
}
