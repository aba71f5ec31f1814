import type { EditedFile } from '../../../../models/contracts/editing/edits.ts';
import {
  asLines,
  CLOSING,
  conflictsIn,
  DIVIDER,
  hasMarkers,
  OPENING,
} from '../../../../models/rules/editing/conflict-markers.ts';
import { withLf } from '../../../../models/rules/editing/edited-text.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, Refusal } from '../../../core/errors.ts';
import type { Depot, MergedText, TextSides } from '../../../depot/depot.ts';
import { checkCharacters, readTextFile, type TextFile } from './text-file.ts';

/** A file of an edit, with its text as the editor holds it. */
export interface Typed {
  file: EditedFile;
  text: string;
}

export interface Merged {
  files: Typed[];
  /** The paths that someone must look at before a save. */
  conflicts: string[];
}

interface Move {
  ctx: Context;
  depot: Depot;
  from: string;
  to: string;
}

async function readTheirs(
  { ctx, depot, from, to }: Move,
  file: EditedFile,
): Promise<TextFile | null> {
  const was = file.original?.path;
  const moved = (await depot.changedFiles(from, to)).find(({ fromPath }) => fromPath === was);
  try {
    return await readTextFile(
      ctx,
      depot,
      to,
      moved?.path ?? was ?? file.path,
      file.original ?? undefined,
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Conflict(
      `Someone has replaced a file meanwhile. ${error.message} Take it out of this edit.`,
    );
  }
}

/** As Git merges a file, by its `merge` attribute. */
async function mergeText({ depot, to }: Move, path: string, sides: TextSides): Promise<MergedText> {
  const { base, ours, theirs } = sides;
  if (ours === base || ours === theirs) return { text: theirs, isClean: true };
  const [{ merge } = {}] = await depot.attributes(to, [path], ['merge']);
  if (merge === false || merge === 'binary') {
    return { text: OPENING + asLines(ours) + DIVIDER + asLines(theirs) + CLOSING, isClean: false };
  }
  const merged = await depot.mergeText(sides);
  if (merged.isClean || merge !== 'union') return merged;
  const text = conflictsIn(merged.text).reduceRight(
    (whole, one) => whole.slice(0, one.start) + one.ours + one.theirs + whole.slice(one.end),
    merged.text,
  );
  return { text, isClean: !hasMarkers(text) };
}

/** Null for a file that was deleted, if the edit did not change it. */
async function mergeFile(
  move: Move,
  { file, text: ours }: Typed,
): Promise<(Typed & { clashes: boolean }) | null> {
  const { ctx, depot, from } = move;
  const was = file.original;
  // A new file may stand where another was that this edit moves away.
  const replaces = !was && (await depot.fileAt(from, file.path)) !== null;
  if (!was && (file.deleted || replaces)) return { file, text: ours, clashes: false };

  const theirs = await readTheirs(move, file);
  const base = withLf((was && (await readTextFile(ctx, depot, from, was.path, was)))?.text ?? '');
  const isInPlace = file.path === was?.path;
  if (!theirs) {
    if (!was) return { file, text: ours, clashes: false };
    if (file.deleted || (isInPlace && ours === base)) return null;
    return { file: { ...file, original: null, clash: 'deleted' }, text: ours, clashes: true };
  }

  const { original } = theirs;
  const followed = { ...file, original, path: isInPlace ? original.path : file.path };
  if (original.content === was?.content) return { file: followed, text: ours, clashes: false };
  checkCharacters(file.path, 'UTF-8', ours);
  const { text, isClean } = await mergeText(move, original.path, {
    base,
    ours,
    theirs: withLf(theirs.text),
  });
  if (file.deleted) {
    return { file: { ...followed, deleted: false, clash: 'changed' }, text, clashes: true };
  }
  return { file: isClean ? followed : { ...followed, clash: 'lines' }, text, clashes: !isClean };
}

/** Brings what happened between two commits into an edit's files. It merges text, not bytes. */
export async function mergeFiles(move: Move, typed: readonly Typed[]): Promise<Merged> {
  if (move.from === move.to) return { files: [...typed], conflicts: [] };
  const merged: Merged = { files: [], conflicts: [] };
  for (const one of typed) {
    const result = await mergeFile(move, one);
    if (result) merged.files.push({ file: result.file, text: result.text });
    if (result?.clashes) merged.conflicts.push(result.file.path);
  }
  return merged;
}
