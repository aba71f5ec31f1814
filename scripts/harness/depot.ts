import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Lifetime } from '../../server/core/lifetime.ts';
import { data, fastImport } from './fast-import.ts';
import { scratchFolder } from './processes.ts';
import type { Account } from './waggle.ts';

export type Files = Record<string, string>;

const run = promisify(execFile);

/** One commit in the language of `git fast-import`. Without a `parent`, it continues its branch. */
export function commitOn(
  branch: string,
  files: Files,
  parent?: string,
  title = `Work on ${branch}`,
): string {
  const written = Object.entries(files).map(
    ([path, text]) => `M 644 inline ${path}\n${data(text)}`,
  );
  return [
    `commit refs/heads/${branch}\n`,
    'committer Ann <ann@example.com> 1700000000 +0000\n',
    data(title),
    parent ? `from ${parent}\n` : '',
    ...written,
  ].join('');
}

/** Git's options for sending an account's credentials at once. */
export function signedIn({ authorization }: Account): string[] {
  return ['-c', `http.extraHeader=Authorization: ${authorization}`];
}

export async function push(
  account: Account,
  { depot, folder }: { depot: string; folder: string },
  args: readonly string[],
): Promise<void> {
  const url = `${account.url}/git/${depot}.git`;
  await run('git', [...signedIn(account), 'push', '--quiet', url, ...args], { cwd: folder });
}

interface NewDepot {
  name: string;
  base: Files;
  changes: Files[];
  /** The refs of each push. */
  pushed?: string[][];
}

/**
 * A new depot whose `main` holds `base`, with a branch for each of `changes`. Gives the repository
 * that it was pushed from.
 */
export async function addDepot(
  lifetime: Lifetime,
  admin: Account,
  { name, base, changes, pushed = [['main'], ['--all']] }: NewDepot,
): Promise<string> {
  const cwd = await scratchFolder(lifetime);
  await run('git', ['init', '--quiet', '--bare'], { cwd });
  const commits = changes.map((files, index) =>
    commitOn(`topic${index}`, files, 'refs/heads/main'),
  );
  await fastImport(cwd, [commitOn('main', base), ...commits]);

  await admin.call('POST', 'depots', { name });
  for (const refs of pushed) await push(admin, { depot: name, folder: cwd }, refs);
  return cwd;
}

/** Requests a review of the branch that holds the change with this index. Returns its id. */
export async function requestReview(admin: Account, depot: string, index: number): Promise<number> {
  const branches = { base: 'main', head: `topic${index}` };
  const path = `depots/${depot}/reviews`;
  return (await admin.call<{ reviews: [{ id: number }] }>('POST', path, branches)).reviews[0].id;
}

export async function addSmallReviews(
  lifetime: Lifetime,
  admin: Account,
  count: number,
): Promise<number[]> {
  const changes = Array.from({ length: count }, (_, index) => ({ 'file.txt': `${index}\n` }));
  await addDepot(lifetime, admin, { name: 'small', base: { 'file.txt': 'one\n' }, changes });
  const ids = [];
  for (const index of changes.keys()) ids.push(await requestReview(admin, 'small', index));
  return ids;
}

export function linesOf(count: number, mark: (line: number) => string = () => ''): string {
  const lines = Array.from(
    { length: count },
    (_, line) => `const value${line} = compute(${line}, options)${mark(line)};\n`,
  );
  return lines.join('');
}
