// Finds the files that hold certain objects, and copies out whatever else those hold.
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { entriesLike, modifiedAt } from '../../../core/folders.ts';
import { spaceAt } from '../../../core/free-space.ts';
import { objectFormatOf } from '../formats.ts';
import type { Git } from '../git.ts';
import { readPackIndex } from '../pack-index.ts';

/** A pack is not rewritten for less than this share of its bytes. */
const LEAST_GAIN = 0.05;

/** What Git keeps beside a pack. The index goes first, so that no reader finds half of one. */
const PACK_FILES = ['idx', 'pack', 'rev', 'keep'];

interface Survivors {
  ids: string[];
  bytes: number;
}

async function survivorsIn(
  git: Git,
  pack: { name: string; size: number },
  doomed: ReadonlySet<string>,
): Promise<Survivors | null> {
  const entries = await readPackIndex(git, `${pack.name}.idx`, await objectFormatOf(git));
  if (!entries.some(({ id }) => doomed.has(id))) return null;

  const survivors: Survivors = { ids: [], bytes: 0 };
  for (const [index, { id, offset }] of entries.entries()) {
    if (doomed.has(id)) continue;
    survivors.ids.push(id);
    survivors.bytes += (entries[index + 1]?.offset ?? pack.size) - offset;
  }
  return survivors;
}

/**
 * The files that can be deleted to be rid of `doomed`. Any other object in them is first written to
 * a new pack, reachable or not.
 */
export async function filesHolding(
  git: Git,
  objects: string,
  doomed: ReadonlySet<string>,
  signal: AbortSignal,
): Promise<string[]> {
  const files: string[] = [];
  for (const id of doomed) {
    const loose = join(objects, id.slice(0, 2), id.slice(2));
    if ((await modifiedAt(loose)) !== null) files.push(loose);
  }
  for (const index of await entriesLike(join(objects, 'pack'), /^pack-\w+\.idx$/)) {
    const name = index.replace(/\.idx$/, '');
    const { size } = await stat(`${name}.pack`);
    const survivors = await survivorsIn(git, { name, size }, doomed);
    if (!survivors || survivors.bytes > size * (1 - LEAST_GAIN)) continue;
    if (survivors.ids.length > 0) {
      // The copy must not be what fills the disk.
      if (survivors.bytes > (await spaceAt(objects)).free / 2) continue;
      const args = ['pack-objects', '-q', '--delta-base-offset', join(objects, 'pack', 'pack')];
      await git.run(args, { input: `${survivors.ids.join('\n')}\n`, signal });
    }
    files.push(...PACK_FILES.map((kind) => `${name}.${kind}`));
  }
  return files;
}
