// The part of a diff that needs no Git: decoding, comparing texts, and encoding the reply.

import type {
  CodePage,
  Content,
  Edit,
  FileDiff,
} from '../../models/contracts/repositories/diffs.ts';
import {
  isTextDiff,
  searchPattern,
  splitLines,
  textOf,
} from '../../models/rules/repositories/diffs/diff-lines.ts';
import { findEdits } from '../../models/rules/repositories/diffs/edits.ts';
import { rebasedEdits } from '../../models/rules/repositories/diffs/porting.ts';
import { undoneLines } from '../../models/rules/repositories/diffs/undone.ts';
import { decodeFile } from '../core/text.ts';

/** Bounds the time that a diff made in this process can take. */
const MAX_EDITED_LINES = 1000;

/** What Git takes for whitespace. */
const SPACE = /[ \t\r\n]+/g;

export interface RawContent {
  size: number;
  isLarge: boolean;
  /** Null if it is over the limit. */
  bytes: Uint8Array | null;
  encoding?: CodePage;
}

export interface RawDiff {
  left: RawContent | null;
  right: RawContent | null;
  /** Null where Git cannot tell them. */
  edits: Edit[] | null;
  ignoreWhitespace: boolean;
}

/** A file between two versions and, if their bases differ, the other three diffs of a rebase. */
export interface RawVersions {
  between: RawDiff;
  rebase: Record<'upstream' | 'earlier' | 'later', RawDiff> | null;
  /** Passed on to the encoded diff. */
  formattingKept?: FileDiff['formattingKept'];
}

function replacingAll(before: string[], after: string[]): Edit[] {
  if (before.length + after.length === 0) return [];
  return [{ before: { start: 0, end: before.length }, after: { start: 0, end: after.length } }];
}

export function editsBetween(before: string[], after: string[]): Edit[] {
  return (
    findEdits(before, after, { maxEditLength: MAX_EDITED_LINES }) ?? replacingAll(before, after)
  );
}

export function decodeContent({ size, isLarge, bytes, encoding }: RawContent): Content {
  // A buffer arrives in a thread as a plain array of bytes.
  const buffer = bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const content: Content = buffer ? decodeFile(buffer, encoding) : { format: 'tooLarge', size };
  return isLarge ? { ...content, lfs: true } : content;
}

export function holdsText({ content, text }: { content: RawContent; text: string }): boolean {
  return textOf(decodeContent(content)).search(searchPattern(text)) >= 0;
}

/** Both contents, each decoded by itself, and the edits between them. */
export function decodeDiff(raw: RawDiff): FileDiff {
  const left = raw.left && decodeContent(raw.left);
  const right = raw.right && decodeContent(raw.right);
  const diff: FileDiff = { left, right, edits: [] };
  if (!isTextDiff(diff)) return diff;
  if (raw.edits) return { ...diff, edits: raw.edits };

  const compare = left && right ? editsBetween : replacingAll;
  const linesOf = (content: Content | null): string[] =>
    splitLines(textOf(content)).map((line) =>
      raw.ignoreWhitespace ? line.replace(SPACE, '') : line,
    );
  return { ...diff, edits: compare(linesOf(left), linesOf(right)) };
}

/** The diff, with what the rebase brought in and what it undid. */
export function decodeVersions(raw: RawVersions): FileDiff {
  const diff = decodeDiff(raw.between);
  if (!raw.rebase) return diff;
  const [earlier, later] = [decodeDiff(raw.rebase.earlier), decodeDiff(raw.rebase.later)];
  // In doubt, an edit is the author's.
  if (!isTextDiff(earlier) || !isTextDiff(later)) return diff;

  const rebase = {
    between: diff.edits,
    upstream: decodeDiff(raw.rebase.upstream).edits,
    earlier: earlier.edits,
    later: later.edits,
  };
  const undone = undoneLines(rebase, {
    left: splitLines(textOf(diff.left)),
    rightBase: splitLines(textOf(later.left)),
  });
  return { ...diff, rebased: rebasedEdits(rebase), ...(undone && { undone }) };
}

/** The same as JSON. Bytes leave a thread without being copied, and strings do not. */
export function encodeVersions(raw: RawVersions): Uint8Array {
  const diff = { ...decodeVersions(raw), formattingKept: raw.formattingKept };
  return new TextEncoder().encode(JSON.stringify(diff));
}
