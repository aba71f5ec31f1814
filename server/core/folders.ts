import { copyFile, link, mkdir, readdir, realpath, stat } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { hasCode } from './errors.ts';

/** The paths of the files under a folder, relative to it. A missing folder has none. */
export async function filesUnder(folder: string): Promise<string[]> {
  try {
    const entries = await readdir(folder, { recursive: true, withFileTypes: true });
    return entries
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => relative(folder, join(parentPath, name)));
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return [];
    throw error;
  }
}

/** The paths of a folder's own entries whose names match. A missing folder has none. */
export async function entriesLike(folder: string, pattern: RegExp): Promise<string[]> {
  try {
    const names = await readdir(folder);
    return names.filter((name) => pattern.test(name)).map((name) => join(folder, name));
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return [];
    throw error;
  }
}

/** When a file was last written, in milliseconds. Null if there is none. */
export async function modifiedAt(path: string): Promise<number | null> {
  try {
    return (await stat(path)).mtimeMs;
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return null;
    throw error;
  }
}

/** Copies a file that never changes, by a hard link where it can. One that has gone is left out. */
export async function linkFile(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true });
  // A hard link to a symbolic link would hold the name of the file, and not its content.
  await realpath(from)
    .then((file) => link(file, to))
    .catch(() => copyFile(from, to))
    .catch((error: unknown) => {
      if (!hasCode(error, 'ENOENT')) throw error;
    });
}

export async function linkFolder(from: string, to: string): Promise<void> {
  for (const file of await filesUnder(from)) await linkFile(join(from, file), join(to, file));
}
