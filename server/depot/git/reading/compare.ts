import type {
  Edit,
  FileAction,
  FileEntry,
  Range,
} from '../../../../models/contracts/repositories/diffs.ts';
import type { ChangedFile } from '../../depot.ts';
import type { Git } from '../git.ts';

const KINDS: Record<string, FileEntry['kind']> = {
  '100755': 'executable',
  '120000': 'symlink',
  '160000': 'submodule',
};

const ACTIONS: Record<string, FileAction> = { A: 'add', D: 'delete', R: 'move' };

/** Of a hunk's header, up to its second @@. */
const MAX_HEADER_LENGTH = 100;

function entryOf(mode = '', id = ''): FileEntry | null {
  return mode === '000000' ? null : { id, kind: KINDS[mode] ?? 'file' };
}

/** Reads `--raw --numstat -z`: all raw entries, then the counts of the same files in turn. */
function parseChangedFiles(output: string): ChangedFile[] {
  const fields = output.split('\0');
  const files: ChangedFile[] = [];
  let at = 0;
  const next = (): string => fields[at++] ?? '';

  while (fields[at]?.startsWith(':')) {
    const [leftMode, rightMode, leftId, rightId, status = ''] = next().slice(1).split(' ');
    const action = ACTIONS[status.charAt(0)] ?? 'edit';
    const fromPath = action === 'move' ? next() : null;
    const left = entryOf(leftMode, leftId);
    const right = entryOf(rightMode, rightId);
    files.push({ path: next(), fromPath, action, left, right, lines: null });
  }
  for (const file of files) {
    const [added, removed] = next().split('\t');
    if (added !== '-') file.lines = { added: Number(added), removed: Number(removed) };
    if (file.action === 'move') at += 2;
  }
  return files;
}

export function emptyTree(git: Git): Promise<string> {
  return git.text(['hash-object', '-t', 'tree', '--stdin']);
}

export async function changedFiles(
  git: Git,
  from: string | null,
  to: string,
): Promise<ChangedFile[]> {
  const left = from ?? (await emptyTree(git));
  const format = ['-r', '-z', '--raw', '--numstat', '--no-abbrev', '--find-renames'];
  return parseChangedFiles(await git.text(['diff-tree', ...format, left, to, '--']));
}

export async function differsInMorePaths(
  git: Git,
  from: string,
  to: string,
  count: number,
): Promise<boolean> {
  let seen = 0;
  for await (const names of git.stream(['diff-tree', '-r', '-z', '--name-only', from, to, '--'])) {
    seen += names.filter((byte) => byte === 0).length;
    if (seen > count) return true;
  }
  return false;
}

export async function fileAt(git: Git, commit: string, path: string): Promise<FileEntry | null> {
  const isPlain = path.split('/').every((name) => !/^\.{0,2}$|\0/.test(name));
  if (!isPlain) return null;
  const listing = await git.text(['ls-tree', '-z', commit, '--', path]);
  const [mode, type, id] = listing.split(/[ \t]/);
  return listing === '' || type === 'tree' ? null : entryOf(mode, id);
}

export async function isFolder(git: Git, commit: string, path: string): Promise<boolean> {
  return (await git.text(['ls-tree', '-z', commit, '--', path])).startsWith('040000');
}

export async function revisions(git: Git, head: string, path: string): Promise<string[]> {
  const listing = await git.text(['rev-list', '--first-parent', '--reverse', head, '--', path]);
  return listing.split('\n').filter(Boolean);
}

/** `-3,2` is lines 3 and 4, but `-3,0` is the gap after line 3. */
function hunkRange(first = '', count = '1'): Range {
  const start = count === '0' ? Number(first) : Number(first) - 1;
  return { start, end: start + Number(count) };
}

/** Every line of content has a prefix, so only a header can start with @@. */
function editsIn(patch: string): Edit[] {
  const headers = patch.matchAll(/\n@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/g);
  return [...headers].map(([, leftFirst, leftCount, rightFirst, rightCount]) => ({
    before: hunkRange(leftFirst, leftCount),
    after: hunkRange(rightFirst, rightCount),
  }));
}

/** Reads the patch in pieces, since it can be twice as large as a file. */
export async function lineEdits(
  git: Git,
  left: string,
  right: string,
  ignoreWhitespace: boolean,
): Promise<Edit[]> {
  const options = ['--text', '--unified=0', ...(ignoreWhitespace ? ['--ignore-all-space'] : [])];
  const edits: Edit[] = [];
  let openLine = '';
  for await (const chunk of git.stream(['diff', ...options, left, right, '--'])) {
    const text = openLine + chunk.toString('latin1');
    const end = Math.max(0, text.lastIndexOf('\n'));
    edits.push(...editsIn(text.slice(0, end)));
    openLine = text.slice(end, end + MAX_HEADER_LENGTH);
  }
  return edits;
}
