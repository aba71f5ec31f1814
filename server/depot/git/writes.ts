import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { PlacedFile } from '../../../models/contracts/editing/resolutions.ts';
import { SIDE_LABELS } from '../../../models/rules/editing/conflict-markers.ts';
import type { MergedText, NewCommit, NewContent, TextSides, Tree } from '../depot.ts';
import { type Git, GitError } from './git.ts';
import { fileAt } from './reading/compare.ts';
import type { ObjectReader } from './reading/object-reader.ts';

/** `merge-file` exits with the number of conflicts, up to this. */
const MAX_CONFLICT_CODE = 127;

const STORED_MODES = {
  file: '100644',
  executable: '100755',
  symlink: '120000',
  submodule: '160000',
};

/** Bytes that are written in place of a submodule make a file. */
const MODES = { ...STORED_MODES, submodule: STORED_MODES.file };

/** Git trims punctuation from a name, and refuses one of which nothing is left. */
function usableName(name: string): string {
  return /[^\s.,:;<>"'\\]/.test(name) ? name : 'unnamed';
}

export function writeCommit(git: Git, commit: NewCommit): Promise<string> {
  const { tree, parents, author, committer, message } = commit;
  return git.text(['commit-tree', ...parents.flatMap((parent) => ['-p', parent]), tree], {
    input: `${message.trim()}\n`,
    env: {
      GIT_AUTHOR_NAME: usableName(author.name),
      GIT_AUTHOR_EMAIL: author.email,
      GIT_AUTHOR_DATE: author.date && `@${author.date}`,
      GIT_COMMITTER_NAME: usableName(committer.name),
      GIT_COMMITTER_EMAIL: committer.email,
      GIT_COMMITTER_DATE: committer.date && `@${committer.date}`,
    },
  });
}

export async function treeOf(objects: ObjectReader, commit: string): Promise<Tree> {
  const tree = await objects.info(`${commit}^{tree}`);
  if (!tree) throw new GitError('cat-file', `${commit} has no tree`);
  return tree.id;
}

async function indexEntry(
  git: Git,
  parent: string | null,
  path: string,
  content: NewContent,
): Promise<string> {
  const existing = parent === null ? null : await fileAt(git, parent, path);
  if (content === null) return existing ? `0 ${existing.id}\t${path}\0` : '';
  const input = Buffer.isBuffer(content) ? content : content.bytes;
  const id = await git.text(['hash-object', '-w', '--stdin'], { input });
  const kept = existing?.kind ?? 'file';
  const kind = Buffer.isBuffer(content) ? kept : content.executable ? 'executable' : 'file';
  return `${MODES[kind]} ${id}\t${path}\0`;
}

export async function inScratch<Result>(
  work: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'waggle-'));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function withIndexEntries(git: Git, parent: string | null, input: string): Promise<Tree> {
  return inScratch(async (scratch) => {
    const env = { GIT_INDEX_FILE: join(scratch, 'index') };
    await git.run(['read-tree', parent ?? '--empty'], { env });
    await git.run(['update-index', '-z', '--index-info'], { env, input });
    return git.text(['write-tree'], { env });
  });
}

export async function writeTree(
  git: Git,
  parent: string | null,
  files: ReadonlyMap<string, NewContent>,
): Promise<Tree> {
  let input = '';
  for (const [path, content] of files) input += await indexEntry(git, parent, path, content);
  return withIndexEntries(git, parent, input);
}

/** A file replaces a folder at its path. */
export function placeFiles(
  git: Git,
  tree: Tree,
  removed: readonly string[],
  files: readonly PlacedFile[],
): Promise<Tree> {
  // A removal needs an id too, and any of the right length will do.
  const removals = removed.map((path) => `0 ${tree}\t${path}\0`);
  const entries = files.map(({ kind, id, path }) => `${STORED_MODES[kind]} ${id}\t${path}\0`);
  return withIndexEntries(git, tree, [...removals, ...entries].join(''));
}

export function mergeText(git: Git, sides: TextSides): Promise<MergedText> {
  return inScratch(async (scratch) => {
    const names = ['ours', 'base', 'theirs'] as const;
    await Promise.all(names.map((name) => writeFile(join(scratch, name), sides[name])));
    const labels = [SIDE_LABELS.ours, 'Base', SIDE_LABELS.theirs].flatMap((label) => ['-L', label]);
    const files = names.map((name) => join(scratch, name));
    const args = ['merge-file', '--stdout', ...labels, ...files];
    const { output, errors, code } = await git.attempt(args);
    if (code === null || code > MAX_CONFLICT_CODE) throw new GitError('merge-file', errors);
    return { text: output.toString(), isClean: code === 0 };
  });
}
