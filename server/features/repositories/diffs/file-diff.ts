import { diffArrays } from 'diff';
import type {
  Content,
  Edit,
  FileDiff,
  FileEntry,
} from '../../../../models/contracts/repositories/diffs.ts';
import {
  contentId,
  isTextDiff,
  splitLines,
  textOf,
} from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { decodeFile } from '../../../core/text.ts';
import type { Depot } from '../../../depot/depot.ts';
import type { FileContent } from '../../../depot/large-files.ts';

/** Bounds the time that a diff made in this process can take. */
const MAX_EDITED_LINES = 1000;

/** What Git takes for whitespace. */
const SPACE = /[ \t\r\n]+/g;

export interface ContentPair {
  left?: string;
  right?: string;
}

export function contentsOf(file: { left: FileEntry | null; right: FileEntry | null }): ContentPair {
  return { left: contentId(file.left), right: contentId(file.right) };
}

export function missingContent(id: string): NotFound {
  return new NotFound(`There is no content ${id}.`);
}

export async function openContent(depot: Depot, id: string): Promise<FileContent> {
  const file = await depot.fileContent(id);
  if (!file) throw missingContent(id);
  return file;
}

export async function readContent(depot: Depot, id: string, maxSize: number): Promise<Content> {
  const { size, isLarge, read } = await openContent(depot, id);
  const content: Content = size > maxSize ? { format: 'tooLarge', size } : decodeFile(await read());
  return isLarge ? { ...content, lfs: true } : content;
}

export async function loadContent(
  ctx: Context,
  depot: Depot,
  id?: string,
): Promise<Content | null> {
  return id === undefined ? null : readContent(depot, id, ctx.app.settings.limits.diff_bytes);
}

function replacingAll(before: string[], after: string[]): Edit[] {
  if (before.length + after.length === 0) return [];
  return [{ before: { start: 0, end: before.length }, after: { start: 0, end: after.length } }];
}

export function editsBetween(before: string[], after: string[]): Edit[] {
  const parts = diffArrays(before, after, { maxEditLength: MAX_EDITED_LINES });
  if (!parts) return replacingAll(before, after);

  const edits: Edit[] = [];
  let left = 0;
  let right = 0;
  let open: Edit | null = null;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) open = null;
    else if (!open) {
      open = { before: { start: left, end: left }, after: { start: right, end: right } };
      edits.push(open);
    }
    if (!added) left += count;
    if (!removed) right += count;
    if (open) {
      open.before.end = left;
      open.after.end = right;
    }
  }
  return edits;
}

/**
 * Whether Git's lines are the text's lines. They are not in UTF-16, in Git LFS, or in a file that
 * is only a BOM.
 */
function hasByteLines(content: Content | null): boolean {
  if (content?.format !== 'text' || content.lfs) return false;
  return content.text !== '' && !content.encoding.includes('16');
}

/** Both contents, each decoded by itself, and the edits between them. */
export async function loadFileDiff(
  ctx: Context,
  depot: Depot,
  ids: ContentPair,
  ignoreWhitespace = false,
): Promise<FileDiff> {
  const left = await loadContent(ctx, depot, ids.left);
  const right = await loadContent(ctx, depot, ids.right);
  const diff: FileDiff = { left, right, edits: [] };
  if (ids.left === ids.right || !isTextDiff(diff)) return diff;

  if (ids.left && ids.right && hasByteLines(left) && hasByteLines(right)) {
    return { ...diff, edits: await depot.lineEdits(ids.left, ids.right, ignoreWhitespace) };
  }
  const compare = left && right ? editsBetween : replacingAll;
  const linesOf = (content: Content | null): string[] =>
    splitLines(textOf(content)).map((line) => (ignoreWhitespace ? line.replace(SPACE, '') : line));
  return { ...diff, edits: compare(linesOf(left), linesOf(right)) };
}
