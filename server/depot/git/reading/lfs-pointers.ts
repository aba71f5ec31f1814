import { createHash } from 'node:crypto';
import {
  formatLfsPointer,
  type LargeFile,
  POINTER_BYTES,
  POINTER_VERSIONS,
  parseLfsPointer,
} from '../../../../models/rules/repositories/lfs-pointer.ts';
import type { ChangedFile, CommitRange } from '../../depot.ts';
import type { PlacedLargeFile } from '../../large-files.ts';
import type { Git } from '../git.ts';
import type { ObjectInfo, ObjectReader } from './object-reader.ts';

const POINTER_LINES = 3;

/** Bounds how long other callers wait for the object reader. */
const IDS_AT_ONCE = 1000;

/** The blob id of each pointer to a file in the standard form, in both of Git's object formats. */
export function pointerIds(file: LargeFile): string[] {
  return POINTER_VERSIONS.flatMap((version) => {
    const text = formatLfsPointer(file, version);
    const blob = `blob ${text.length}\0${text}`;
    return ['sha1', 'sha256'].map((hash) => createHash(hash).update(blob).digest('hex'));
  });
}

function mayBePointer(info: ObjectInfo | null | undefined): boolean {
  return info?.type === 'blob' && info.size >= POINTER_BYTES.min && info.size <= POINTER_BYTES.max;
}

/** What each of these contents points at, if it is a pointer that needs no client's extension. */
export async function pointersAmong(
  objects: ObjectReader,
  ids: readonly string[],
  knownInfos?: readonly (ObjectInfo | null)[],
): Promise<Map<string, LargeFile>> {
  const infos = knownInfos ?? (await objects.infos(ids));
  const candidates = ids.filter((_, index) => mayBePointer(infos[index]));
  const contents = await objects.readAll(candidates);
  const pointers = new Map<string, LargeFile>();
  for (const [index, id] of candidates.entries()) {
    const found = parseLfsPointer(contents[index]?.toString() ?? '');
    if (found && !found.hasExtensions) pointers.set(id, { oid: found.oid, size: found.size });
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
function candidatesIn({ left, right, lines }: ChangedFile): string[] {
  if (!lines) return [];
  const sides = [lines.removed <= POINTER_LINES && left, lines.added <= POINTER_LINES && right];
  return sides.flatMap((side) => (side && side.kind !== 'submodule' ? [side.id] : []));
}

/** The lines of a pointer say nothing about its file, which therefore counts as binary. */
export async function withoutPointerLines(
  objects: ObjectReader,
  files: ChangedFile[],
): Promise<ChangedFile[]> {
  const pointers = await pointersAmong(objects, files.flatMap(candidatesIn));
  const isLarge = (file: ChangedFile): boolean => candidatesIn(file).some((id) => pointers.has(id));
  return files.map((file) => (isLarge(file) ? { ...file, lines: null } : file));
}
