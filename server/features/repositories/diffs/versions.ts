// Compares two versions of a review by what each does to its base, and not only by their contents.
import { createHash } from 'node:crypto';
import type { FileEntry, FileView } from '../../../../models/contracts/repositories/diffs.ts';
import {
  contentId,
  contentsToCompare,
} from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import type { Context } from '../../../core/context.ts';
import type { ChangedFile, Depot, Span } from '../../../depot/depot.ts';
import { loadAskedDiff } from './queries.ts';

export type ComparedFile = ChangedFile &
  Pick<FileView, 'changeDigest' | 'leftBase' | 'rightBase' | 'againstBase'>;

type ByPath = ReadonlyMap<string, ChangedFile>;

/** What a version does to its base. */
export async function changesOf(depot: Depot, { base, commit }: Span): Promise<ByPath> {
  return new Map((await depot.changedFiles(base, commit)).map((file) => [file.path, file]));
}

/** Equal for two versions only if both turn the same old file into the same new file. */
export function changeDigestOf(change: ChangedFile | undefined): string {
  const { fromPath, left, right } = change ?? {};
  const parts = [fromPath, left?.kind, left?.id, right?.kind, right?.id];
  return createHash('sha1').update(JSON.stringify(parts)).digest('hex');
}

function pathsOf(files: Iterable<ChangedFile>): string[] {
  return [...files].flatMap(({ path, fromPath }) => [path, fromPath ?? path]);
}

/** How `commit` differs from a version, in the files that the version or `others` touch. */
export async function differencesFrom(
  depot: Depot,
  commit: string,
  version: Span,
  others: Iterable<ChangedFile> = [],
): Promise<ChangedFile[]> {
  const touched = new Set(pathsOf([...(await changesOf(depot, version)).values(), ...others]));
  const files = await depot.changedFiles(commit, version.commit);
  return files.filter((file) => pathsOf([file]).some((path) => touched.has(path)));
}

/** One file in both versions, and what each of them does to it. */
interface Sides {
  left: FileEntry | null;
  leftPath: string;
  earlier: ChangedFile | undefined;
  later: ChangedFile;
}

/** If a version does not change a file, it has the same content as its base. */
function leftBaseOf({ left, earlier }: Pick<Sides, 'left' | 'earlier'>): FileEntry | null {
  return earlier ? earlier.left : left;
}

/**
 * Whether the later version changes a name, a mode or binary content, which a line diff cannot
 * show.
 */
function undoesMoreThanLines(sides: Sides): boolean {
  const { left, leftPath, earlier, later } = sides;
  const leftBase = leftBaseOf(sides);
  if (later.fromPath && later.fromPath !== (earlier?.fromPath ?? leftPath)) return true;
  const changesKind = later.left?.kind !== later.right?.kind;
  // If the two versions differ in the kind of file, their comparison already shows that.
  if (changesKind && later.left?.kind !== leftBase?.kind && left?.kind === later.right?.kind) {
    return true;
  }
  const isText = later.lines && earlier?.lines !== null && later.left?.kind !== 'submodule';
  return !isText && later.left?.id !== leftBase?.id && later.left?.id !== later.right?.id;
}

/**
 * For a file that is equal in both versions: whether the later one changes something that the
 * earlier did not.
 */
async function differsBeyondContent(ctx: Context, depot: Depot, sides: Sides): Promise<boolean> {
  const { earlier, later } = sides;
  if (changeDigestOf(earlier) === changeDigestOf(later)) return false;
  if (!earlier || undoesMoreThanLines(sides)) return true;
  const bases = { leftBase: contentId(earlier.left), rightBase: contentId(later.left) };
  if (bases.leftBase === bases.rightBase) return false;
  const query = contentsToCompare({ left: later.right, right: later.right, ...bases });
  const { rebased, undone } = await loadAskedDiff(ctx, depot, query);
  return undone !== undefined || rebased === undefined;
}

function withBases(
  file: ChangedFile,
  earlier: ChangedFile | undefined,
  later: ChangedFile | undefined,
): ComparedFile {
  const { left, right, path, fromPath } = file;
  if (later && undoesMoreThanLines({ left, leftPath: fromPath ?? path, earlier, later })) {
    return { ...later, againstBase: true };
  }
  const leftBase = contentId(leftBaseOf({ left, earlier }));
  const rightBase = contentId(later ? later.left : right);
  return leftBase === rightBase ? file : { ...file, leftBase, rightBase };
}

/**
 * The files in which two versions differ. After a rebase, one that they leave the same is listed
 * too, against the later base, if the later version does something new to it.
 */
export async function compareVersions(
  ctx: Context,
  depot: Depot,
  from: Span,
  to: Span,
): Promise<ComparedFile[]> {
  const [earlier, later] = [await changesOf(depot, from), await changesOf(depot, to)];
  const differing = await differencesFrom(depot, from.commit, to, earlier.values());
  if (from.base === to.base) return differing;

  const files = differing.map((file) =>
    withBases(file, earlier.get(file.fromPath ?? file.path), later.get(file.path)),
  );
  const listed = new Set(files.map(({ path }) => path));
  for (const [path, change] of later) {
    if (listed.has(path)) continue;
    const sides = { left: change.right, leftPath: path, earlier: earlier.get(path), later: change };
    if (await differsBeyondContent(ctx, depot, sides)) files.push({ ...change, againstBase: true });
  }
  return files.sort((one, other) => (one.path < other.path ? -1 : 1));
}
