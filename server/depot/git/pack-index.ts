import { readFile } from 'node:fs/promises';
import type { ObjectFormat } from './formats.ts';
import type { Git } from './git.ts';

/** The objects that an index file lists, in the order in which they stand in their pack. */
export async function readPackIndex(
  git: Git,
  file: string,
  format: ObjectFormat,
): Promise<{ id: string; offset: number }[]> {
  const listing = await git.text(['show-index', `--object-format=${format}`], {
    input: await readFile(file),
  });
  return [...listing.matchAll(/^(\d+) (\w+)/gm)]
    .map(([, offset, id = '']) => ({ id, offset: Number(offset) }))
    .sort((one, other) => one.offset - other.offset);
}
