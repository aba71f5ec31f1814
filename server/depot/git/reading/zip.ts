import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ZipRequest } from '../../browsing.ts';
import { type Git, GitError } from '../git.ts';

function limitedTo(path: string): string[] {
  return path ? ['--', path] : [];
}

export async function measure(
  git: Git,
  commit: string,
  path: string,
): Promise<{ files: number; bytes: number }> {
  const args = ['ls-tree', '-r', '--format=%(objectsize)', commit, ...limitedTo(path)];
  // A submodule's size is a dash.
  const sizes = (await git.text(args)).split('\n').filter((size) => /^\d/.test(size));
  return { files: sizes.length, bytes: sizes.reduce((sum, size) => sum + Number(size), 0) };
}

export async function writeZip(git: Git, request: ZipRequest, output: Writable): Promise<void> {
  const { commit, path, root, signal, onFile } = request;
  const options = ['--format=zip', '--verbose', `--prefix=${root}/`];
  const child = git.spawn(['archive', ...options, commit, ...limitedTo(path)], { signal });
  child.stdin.end();

  // Git names each file and folder as it goes, and last what went wrong, if anything did.
  let lastLine = '';
  createInterface(child.stderr).on('line', (line) => {
    lastLine = line;
    if (!line.endsWith('/')) onFile();
  });
  try {
    const [[code]] = await Promise.all([once(child, 'close'), pipeline(child.stdout, output)]);
    if (code !== 0) throw new GitError('archive', lastLine);
  } finally {
    child.kill();
  }
}
