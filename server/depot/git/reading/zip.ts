import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { LargeFile } from '../../../../models/rules/repositories/lfs-pointer.ts';
import type { FolderSize, ZipRequest } from '../../browsing.ts';
import type { LargeFiles } from '../../large-files.ts';
import { createRepository, objectFormatOf } from '../formats.ts';
import { type Git, GitError } from '../git.ts';
import { inScratch } from '../writes.ts';
import { pointersAmong } from './lfs-pointers.ts';
import type { ObjectReader } from './object-reader.ts';

interface Listed {
  id: string;
  size: number;
  path: string;
  large: LargeFile | undefined;
}

function limitedTo(path: string): string[] {
  return path ? ['--', path] : [];
}

async function listFiles(
  git: Git,
  objects: ObjectReader,
  { commit, path: folder }: Pick<ZipRequest, 'commit' | 'path'>,
): Promise<Listed[]> {
  const listing = await git.text(['ls-tree', '-r', '-z', '--long', commit, ...limitedTo(folder)]);
  const files = [...listing.matchAll(/\d+ blob (\w+) +(\d+)\t([^\0]*)\0/g)].map(
    ([, id = '', size, path = '']) => ({ id, size: Number(size), path }),
  );
  const infos = files.map(({ id, size }) => ({ id, type: 'blob', size }));
  const pointers = await pointersAmong(
    objects,
    files.map(({ id }) => id),
    infos,
  );
  return files.map((file) => ({ ...file, large: pointers.get(file.id) }));
}

export async function measure(
  git: Git,
  objects: ObjectReader,
  place: Pick<ZipRequest, 'commit' | 'path'>,
): Promise<FolderSize> {
  const files = await listFiles(git, objects, place);
  return {
    files: files.length,
    bytes: files.reduce((sum, { size, large }) => sum + (large?.size ?? size), 0),
    largeFiles: files.flatMap(({ large, path }) => (large ? { ...large, path } : [])),
  };
}

/** A scratch repository that has the depot's objects, and reads some blobs as other files. */
async function withReplacements(
  git: Git,
  folder: string,
  files: ReadonlyMap<string, string>,
  signal: AbortSignal,
): Promise<Git> {
  const scratch = await createRepository(git, folder, await objectFormatOf(git));
  const objects = await git.text(['rev-parse', '--git-path', 'objects']);
  await writeFile(join(folder, 'objects', 'info', 'alternates'), `${resolve(objects)}\n`);

  const store = ['-c', 'core.compression=0', '-c', 'core.fsync=none', 'hash-object', '-w'];
  const input = [...files.values()].map((file) => `${file}\n`).join('');
  const stored = await scratch.text([...store, '--no-filters', '--stdin-paths'], { input, signal });
  const ids = stored.split('\n');
  const refs = [...files.keys()].map((id, index) => `${ids[index]} refs/replace/${id}\n`);
  await writeFile(join(folder, 'packed-refs'), refs.join(''));
  return scratch;
}

async function runArchive(
  git: Git,
  request: ZipRequest,
  output: Writable,
  env?: NodeJS.ProcessEnv,
): Promise<void> {
  const { commit, path, root, signal, onFile } = request;
  const options = ['--format=zip', '--verbose', `--prefix=${root}/`];
  const child = git.spawn(['archive', ...options, commit, ...limitedTo(path)], { signal, env });
  child.stdin.end();

  // Git prints each path as it goes. If it fails, its last line is the error.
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

export async function writeZip(
  git: Git,
  { objects, largeFiles }: { objects: ObjectReader; largeFiles: LargeFiles },
  request: ZipRequest,
  output: Writable,
): Promise<void> {
  const held = new Map<string, string>();
  for (const { id, large } of await listFiles(git, objects, request)) {
    if (large && (await largeFiles.sizeOf(large.oid)) === large.size) {
      held.set(id, largeFiles.pathOf(large.oid));
    }
  }
  if (held.size === 0) return runArchive(git, request, output);
  return inScratch(async (folder) => {
    const scratch = await withReplacements(git, folder, held, request.signal);
    await runArchive(scratch, request, output, { GIT_NO_REPLACE_OBJECTS: undefined });
  });
}
