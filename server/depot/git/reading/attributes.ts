// Before 2.40, Git reads no `.gitattributes` in a bare repository. So a command that needs them
// runs in a scratch work tree that holds nothing else.
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Attributes, ChangedFile } from '../../depot.ts';
import { codePageIn, ENCODING_ATTRIBUTES } from '../../encodings.ts';
import { encodeNames } from '../file-names.ts';
import type { Git } from '../git.ts';
import { inScratch } from '../writes.ts';
import type { ObjectReader } from './object-reader.ts';

const GENERATED = 'linguist-generated';

const STATES = new Map([
  ['set', true],
  ['unset', false],
]);

/** The attribute files of `commit` that can apply to `paths`. */
interface Scope {
  commit: string;
  paths: readonly string[];
}

/** An imported tree may hold a name such as `..`, which must not lead out of the work tree. */
function isPlain(path: string): boolean {
  return path.split('/').every((name) => !/^\.{0,2}$|\0/.test(name));
}

function attributeFilesAbove(path: string): string[] {
  const names = path.split('/');
  return names.map((_name, depth) => [...names.slice(0, depth), '.gitattributes'].join('/'));
}

async function findAttributeFiles(
  objects: ObjectReader,
  { commit, paths }: Scope,
): Promise<string[]> {
  // The object reader takes one name on each line.
  const places = [...new Set(paths.filter(isPlain).flatMap(attributeFilesAbove))].filter(
    (place) => !place.includes('\n'),
  );
  const infos = await objects.infos(places.map((place) => `${commit}:${place}`));
  return places.filter((_place, index) => infos[index]?.type === 'blob');
}

/** Gives `work` a `git` that obeys the attributes in scope, or null if there are none. */
export async function withAttributes<Result>(
  git: Git,
  objects: ObjectReader,
  scope: Scope,
  work: (obeying: Git | null) => Promise<Result>,
): Promise<Result> {
  const files = await findAttributeFiles(objects, scope);
  if (files.length === 0) return work(null);
  return inScratch(async (folder) => {
    for (const file of files) {
      await mkdir(encodeNames(dirname(join(folder, file))), { recursive: true });
      await writeFile(
        encodeNames(join(folder, file)),
        await objects.read(`${scope.commit}:${file}`),
      );
    }
    return work(git.inWorkTree(folder));
  });
}

export function readAttributes(
  git: Git,
  objects: ObjectReader,
  scope: Scope,
  names: readonly string[],
): Promise<Attributes[]> {
  return withAttributes(git, objects, scope, async (obeying) => {
    const found = new Map<string, Attributes>();
    const input = scope.paths.flatMap((path) => (isPlain(path) ? `${path}\0` : [])).join('');
    const output = await obeying?.text(['check-attr', '--stdin', '-z', ...names], { input });
    const answers = output?.matchAll(/([^\0]*)\0([^\0]*)\0([^\0]*)\0/g) ?? [];
    for (const [, path = '', name = '', value = ''] of answers) {
      if (value === 'unspecified') continue;
      found.set(path, { ...found.get(path), [name]: STATES.get(value) ?? value });
    }
    return scope.paths.map((path) => found.get(path) ?? {});
  });
}

function marked(file: ChangedFile, attributes: Attributes = {}): ChangedFile {
  const generated = String(attributes[GENERATED]);
  const encoding = codePageIn(attributes);
  return {
    ...file,
    ...(encoding && { encoding }),
    ...(['true', 'false'].includes(generated) && { generated: generated === 'true' }),
    ...(attributes.diff === false && { lines: null, markedBinary: true }),
  };
}

/** Marks files by the attributes of `base`, so that a change cannot collapse its own files. */
export async function withAttributeMarks(
  git: Git,
  objects: ObjectReader,
  base: string | null,
  files: ChangedFile[],
): Promise<ChangedFile[]> {
  if (!base) return files;
  const scope = { commit: base, paths: files.map(({ path }) => path) };
  const attributes = await readAttributes(git, objects, scope, [
    GENERATED,
    'diff',
    ...ENCODING_ATTRIBUTES,
  ]);
  return files.map((file, index) => marked(file, attributes[index]));
}
