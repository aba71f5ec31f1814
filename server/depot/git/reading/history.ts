import type { Commit, CommitRange, Span } from '../../depot.ts';
import { ByteReader } from '../byte-reader.ts';
import type { Git } from '../git.ts';

// The capitals in %aN and %aE apply `.mailmap`. Only the last field can hold a newline.
const LOG_FORMAT = '--format=%H%n%P%n%aN%n%aE%n%an%n%ae%n%ad%n%ct%n%S%n%B';

/** Old histories hold dates that Git would not write again. */
const DATE = /^\d+ [+-]\d{4}$/;

const SUBMODULE_MODE = '160000';

/** Keeps the command line short, whatever path is asked about. */
const MAX_SUBMODULE_DEPTH = 32;

function revisions({ heads, excluding }: CommitRange): string {
  return [...heads, ...excluding.map((id) => `^${id}`)].map((line) => `${line}\n`).join('');
}

function parseCommit(record: string): Commit {
  const [id = '', parents = '', name = '', email = '', ...rest] = record.split('\n');
  const [ownName = '', ownEmail = '', date = '', time, reachedFrom = '', ...message] = rest;
  // Of an author without an address Git reads nothing, and prints these placeholders as they are.
  const isUnread = name === '%aN' && email === '%aE';
  return {
    id,
    parents: parents.split(' ').filter(Boolean),
    author: isUnread ? { name: 'Unknown author', email: '' } : { name, email: email.toLowerCase() },
    signature: { name: ownName, email: ownEmail, ...(DATE.test(date) && { date }) },
    time: Number(time) || 0,
    authored: Number.parseInt(date, 10) || 0,
    message: message.join('\n').replaceAll('\r\n', '\n').trim(),
    reachedFrom,
  };
}

export async function* readCommits(git: Git, range: CommitRange): AsyncGenerator<Commit> {
  // Given no revision, `git log` would fall back on HEAD.
  if (range.heads.length === 0) return;

  const format = ['-z', '--source', '--date=raw', LOG_FORMAT];
  const args = ['log', '--topo-order', '--reverse', ...format, '--stdin', '--'];
  const reader = new ByteReader(git.stream(args, revisions(range)));
  try {
    for (let record = await reader.textUntil(0); record; record = await reader.textUntil(0)) {
      yield parseCommit(record);
    }
  } finally {
    await reader.close();
  }
}

export async function countCommits(git: Git, range: CommitRange): Promise<number> {
  if (range.heads.length === 0) return 0;
  return Number(await git.text(['rev-list', '--count', '--stdin'], { input: revisions(range) }));
}

export async function readHistory(git: Git, head: string, path: string): Promise<string[]> {
  const listing = await git.text(['rev-list', head, '--', ...(path ? [path] : [])]);
  return listing.split('\n').filter(Boolean);
}

export async function touch(git: Git, spans: readonly Span[], path: string): Promise<boolean[]> {
  // Git echoes a line that names no commit, and prints a commit's id only if the path differs.
  const input = spans.map(({ commit, base }) => `-\n${base ? `${commit} ${base}` : commit}\n`);
  const args = ['diff-tree', '--stdin', '-r', '--root', '--no-patch', '--', path];
  const answers = (await git.text(args, { input: input.join('') })).split('-').slice(1);
  return answers.map((answer) => answer.trim() !== '');
}

export async function pathsOf(git: Git, spans: readonly Span[]): Promise<string[][]> {
  if (spans.length === 0) return [];
  // Git echoes a line that names no commit. No path starts with a slash, so `/` separates the
  // results.
  const input = spans.map(({ commit, base }) => `/\n${base ? `${commit} ${base}` : commit}\n`);
  const args = [
    'diff-tree',
    '--stdin',
    '-r',
    '--root',
    '-c',
    '--no-commit-id',
    '--name-only',
    '-z',
  ];
  const output = await git.text(args, { input: `${input.join('')}/\n/` });
  const answers = output.split(/(?<![^\0\n])\/\n/).slice(1, spans.length + 1);
  return answers.map((answer) => answer.split('\0').filter(Boolean));
}

export async function isInSubmodule(git: Git, commit: string, path: string): Promise<boolean> {
  const names = path.split('/').slice(0, -1).slice(0, MAX_SUBMODULE_DEPTH);
  const folders = names.map((_, index) => names.slice(0, index + 1).join('/'));
  if (folders.length === 0) return false;
  const entries = (await git.text(['ls-tree', '-z', commit, '--', ...folders])).split('\0');
  return folders.some((folder) =>
    entries.some((entry) => entry.startsWith(SUBMODULE_MODE) && entry.endsWith(`\t${folder}`)),
  );
}
