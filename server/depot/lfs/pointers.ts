import { createHash } from 'node:crypto';
import type { ChangedFile, CommitRange } from '../depot.ts';
import type { Git } from '../git/git.ts';
import type { ObjectInfo, ObjectReader } from '../git/reading/object-reader.ts';
import type { LargeFile, PlacedLargeFile } from '../large-files.ts';

/** One with extension lines is left out: only the client's own filters can decode its object. */
const POINTER =
  /^version https:\/\/(?:git-lfs|hawser)\.github\.com\/spec\/v1\noid sha256:([0-9a-f]{64})\nsize (\d{1,15})\n$/;

/** What the pattern allows, so that nearly every other file is ruled out unread. */
const POINTER_BYTES = { min: 125, max: 140 };

const POINTER_LINES = 3;

/** Others wait for the reader meanwhile. */
const IDS_AT_ONCE = 1000;

/** The id of each pointer to a file that `POINTER` allows, in both of Git's object formats. */
export function pointerIds({ oid, size }: LargeFile): string[] {
  return ['git-lfs', 'hawser'].flatMap((host) => {
    const text = `version https://${host}.github.com/spec/v1\noid sha256:${oid}\nsize ${size}\n`;
    const blob = `blob ${text.length}\0${text}`;
    return ['sha1', 'sha256'].map((hash) => createHash(hash).update(blob).digest('hex'));
  });
}

async function readIfPointer(
  objects: ObjectReader,
  id: string,
  info: ObjectInfo | null,
): Promise<LargeFile | null> {
  if (info?.type !== 'blob') return null;
  if (info.size < POINTER_BYTES.min || info.size > POINTER_BYTES.max) return null;
  const [, oid, size] = POINTER.exec((await objects.read(id)).toString()) ?? [];
  return oid ? { oid, size: Number(size) } : null;
}

/** What each of these contents points at, for those that are pointers. */
export async function pointersAmong(
  objects: ObjectReader,
  ids: readonly string[],
  knownInfos?: readonly (ObjectInfo | null)[],
): Promise<Map<string, LargeFile>> {
  const infos = knownInfos ?? (await objects.infos(ids));
  const pointers = new Map<string, LargeFile>();
  for (const [index, id] of ids.entries()) {
    const file = await readIfPointer(objects, id, infos[index] ?? null);
    if (file) pointers.set(id, file);
  }
  return pointers;
}

/** The large files that a range of commits brings, each once. */
export async function largeFilesIn(
  git: Git,
  objects: ObjectReader,
  { heads, excluding }: CommitRange,
): Promise<PlacedLargeFile[]> {
  const filters = ['--filter=object:type=blob', `--filter=blob:limit=${POINTER_BYTES.max + 1}`];
  const options = ['--objects', '--ignore-missing', ...filters, '--stdin'];
  const input = [...heads, ...excluding.map((id) => `^${id}`)].map((line) => `${line}\n`).join('');
  const listing = await git.text(['rev-list', ...options], { input });
  const paths = new Map(
    [...listing.matchAll(/^(\w+) ?(.*)$/gm)].map(([, id = '', path = '']) => [id, path]),
  );
  const ids = [...paths.keys()];

  const files = new Map<string, PlacedLargeFile>();
  for (let start = 0; start < ids.length; start += IDS_AT_ONCE) {
    for (const [id, file] of await pointersAmong(objects, ids.slice(start, start + IDS_AT_ONCE))) {
      files.set(`${file.oid} ${file.size}`, { ...file, path: paths.get(id) ?? '' });
    }
  }
  return [...files.values()];
}

/** The sides of a change that are short enough to be pointers. */
function suspectsIn({ left, right, lines }: ChangedFile): string[] {
  if (!lines) return [];
  const sides = [lines.removed <= POINTER_LINES && left, lines.added <= POINTER_LINES && right];
  return sides.flatMap((side) => (side && side.kind !== 'submodule' ? [side.id] : []));
}

/** The lines of a pointer say nothing about its file, which therefore counts as binary. */
export async function withoutPointerLines(
  objects: ObjectReader,
  files: ChangedFile[],
): Promise<ChangedFile[]> {
  const pointers = await pointersAmong(objects, files.flatMap(suspectsIn));
  const isLarge = (file: ChangedFile): boolean => suspectsIn(file).some((id) => pointers.has(id));
  return files.map((file) => (isLarge(file) ? { ...file, lines: null } : file));
}
