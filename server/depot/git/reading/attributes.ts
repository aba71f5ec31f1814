import { join } from 'node:path';
import type { ChangedFile } from '../../depot.ts';
import type { Git } from '../git.ts';
import { inScratch } from '../writes.ts';
import type { ObjectReader } from './object-reader.ts';

const ATTRIBUTE = 'linguist-generated';

const MEANINGS: Record<string, boolean> = { set: true, true: true, unset: false, false: false };

/** Keeps a command line short. */
const MAX_ATTRIBUTE_FILES = 100;

function attributeFilesAbove(path: string): string[] {
  const names = path.split('/');
  return names.map((_name, depth) => [...names.slice(0, depth), '.gitattributes'].join('/'));
}

/** Most commits have no attributes, and this then starts no process. */
async function mentionsAttribute(
  git: Git,
  objects: ObjectReader,
  commit: string,
  paths: readonly string[],
): Promise<boolean> {
  // The reader takes one name a line.
  const places = [...new Set(paths.flatMap(attributeFilesAbove))].filter(
    (place) => !place.includes('\n'),
  );
  const infos = await objects.infos(places.map((place) => `${commit}:${place}`));
  const present = places.filter((_place, index) => infos[index]?.type === 'blob');
  if (present.length === 0) return false;
  if (present.length > MAX_ATTRIBUTE_FILES) return true;
  const search = ['grep', '--quiet', '--fixed-strings', ATTRIBUTE, commit, '--', ...present];
  return (await git.run(search, { mayExitWithOne: true })).code === 0;
}

/** Before 2.40, Git reads a bare repository's attributes only from an index. */
function valuesAt(git: Git, commit: string, paths: readonly string[]): Promise<string[]> {
  return inScratch(async (scratch) => {
    const env = { GIT_INDEX_FILE: join(scratch, 'index') };
    await git.run(['read-tree', commit], { env });
    const input = paths.map((path) => `${path}\0`).join('');
    const output = await git.text(['check-attr', '--cached', '--stdin', '-z', ATTRIBUTE], {
      env,
      input,
    });
    // Each answer is a path, the attribute and its value.
    return output.split('\0').filter((_field, index) => index % 3 === 2);
  });
}

/** Adds what the attributes of `base` say, so that a change cannot fold its own files away. */
export async function withGeneratedMarks(
  git: Git,
  objects: ObjectReader,
  base: string | null,
  files: ChangedFile[],
): Promise<ChangedFile[]> {
  const paths = files.map(({ path }) => path);
  if (!base || !(await mentionsAttribute(git, objects, base, paths))) return files;
  // Git keeps some trees that it refuses to put in an index. Their files are listed unmarked.
  const values = await valuesAt(git, base, paths).catch((): string[] => []);
  return files.map((file, index) => {
    const value = values[index] ?? '';
    return Object.hasOwn(MEANINGS, value) ? { ...file, generated: MEANINGS[value] } : file;
  });
}
