import type {
  Content,
  DiffQuery,
  FileDiff,
  FileEntry,
  FileView,
  Range,
} from '../../../contracts/repositories/diffs.ts';
import { truncate } from '../../truncate.ts';
import { extensionOf } from '../media.ts';

type LineEnding = '\n' | '\r\n' | '';

export interface DiffLine {
  kind: 'context' | 'add' | 'delete';
  /** Line numbers, from 1, on the sides that have this line. */
  left: number | null;
  right: number | null;
  text: string;
  ending: LineEnding;
  /** The index of the edit that added or deleted it. Runs of undone lines count on from the last. */
  edit: number | null;
  /** A rebase made this change, not the author. */
  rebased?: boolean;
  /** Its edit changes only formatting, which the reader has chosen to hide. */
  reformatted?: boolean;
  /** The later version undoes what the branch did to this line. */
  undone?: boolean;
  /** Its number in the later version's base, if neither side has it. */
  base?: number;
  /** The left side of a context line, where it differs in whitespace that is being ignored. */
  former?: LineText;
}

export type Side = 'left' | 'right';
export type LineText = Pick<DiffLine, 'text' | 'ending'>;

/** One row of a sideways diff: the index of the line in each column. */
export type LinePair = Record<Side, number | null>;

/** A line as a comment names it. The right side decides, if it is given. */
export interface LineAddress {
  leftLine?: number | null;
  rightLine?: number | null;
  baseLine?: number | null;
}

const CONTEXT_LINES = 3;
const EXCERPT_LINES = 5;
const EXCERPT_LINE_LENGTH = 256;
const PREFIXES = { context: ' ', add: '+', delete: '-' };

/** Lines with their endings. As in Git, only LF ends one. */
export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function textOf(content: Content | null): string {
  return content?.format === 'text' ? content.text : '';
}

/** A submodule is a pointer to elsewhere, and has no content. */
export function contentId(entry: FileEntry | null): string | undefined {
  return entry?.kind === 'submodule' ? undefined : entry?.id;
}

/** The contents that a listed file's diff is made from. */
export function contentsToCompare(
  file: Pick<FileView, 'left' | 'right' | 'leftBase' | 'rightBase' | 'encoding'>,
): Omit<DiffQuery, 'ignoreWs'> {
  const { leftBase, rightBase, encoding } = file;
  return {
    left: contentId(file.left),
    right: contentId(file.right),
    leftBase,
    rightBase,
    encoding,
  };
}

/** Asks for the edits that change only formatting, if both sides are texts in one language. */
export function formattingQuery(file: FileView): Pick<DiffQuery, 'formattingOf'> {
  const { type, path, fromPath = path, left, right } = file;
  const isEdit = type === 'text' && left && right && extensionOf(path) === extensionOf(fromPath);
  return isEdit ? { formattingOf: path.slice(path.lastIndexOf('/') + 1) } : {};
}

export function isTextDiff({ left, right }: FileDiff): boolean {
  return [left, right].every((side) => side === null || side.format === 'text');
}

function parseLine(line = ''): LineText {
  if (line.endsWith('\r\n')) return { text: line.slice(0, -2), ending: '\r\n' };
  if (line.endsWith('\n')) return { text: line.slice(0, -1), ending: '\n' };
  return { text: line, ending: '' };
}

/** Every line of both sides, in the order of a unified diff. */
export function diffLines(diff: FileDiff): DiffLine[] {
  if (!isTextDiff(diff)) return [];
  const before = splitLines(textOf(diff.left));
  const after = splitLines(textOf(diff.right));
  const fromRebase = new Set(diff.rebased);
  const reformatted = new Set(diff.reformatted);
  const removed = diff.undone?.removed.toReversed() ?? [];
  const addedBack = new Set(diff.undone?.added);
  const lines: DiffLine[] = [];
  let left = 0;
  let right = 0;
  let undoneEdit = diff.edits.length;

  function addUndone(line: Omit<DiffLine, 'edit' | 'left'>): void {
    if (!lines.at(-1)?.undone) undoneEdit++;
    lines.push({ ...line, left: null, edit: undoneEdit, undone: true });
  }

  function addRemovedUpTo(end: number): void {
    for (let run = removed.at(-1); run && run.at <= end; run = removed.at(-1)) {
      for (const [offset, text] of run.lines.entries()) {
        addUndone({ kind: 'delete', right: null, base: run.base + offset + 1, ...parseLine(text) });
      }
      removed.pop();
    }
  }

  function addContextUpTo(end: number): void {
    for (; right < end; left++, right++) {
      addRemovedUpTo(right);
      const line = { right: right + 1, ...parseLine(after[right]) };
      const former = before[left] !== after[right] && { former: parseLine(before[left]) };
      if (addedBack.has(right)) addUndone({ kind: 'add', ...line });
      else lines.push({ kind: 'context', left: left + 1, edit: null, ...line, ...former });
    }
  }

  diff.edits.forEach((edit, index) => {
    addContextUpTo(edit.after.start);
    // An edit's own lines stay together.
    addRemovedUpTo(Math.max(edit.after.start, edit.after.end - 1));
    const cause = fromRebase.has(index)
      ? { rebased: true }
      : reformatted.has(index) && { reformatted: true };
    const origin = { edit: index, ...cause };
    while (left < edit.before.end) {
      const parsed = parseLine(before[left]);
      lines.push({ kind: 'delete', left: ++left, right: null, ...origin, ...parsed });
    }
    while (right < edit.after.end) {
      const parsed = parseLine(after[right]);
      lines.push({ kind: 'add', left: null, right: ++right, ...origin, ...parsed });
    }
  });
  addContextUpTo(after.length);
  addRemovedUpTo(after.length);
  return lines;
}

/** What a line reads on one side. */
export function textOn(line: DiffLine, side: Side): LineText {
  return (side === 'left' && line.former) || line;
}

/** Whether it is a change that the reader is to look at. */
export function isOwnChange(line: DiffLine): boolean {
  return line.kind !== 'context' && !line.rebased && !line.reformatted;
}

/** A run of lines in two columns: each edit's added lines stand beside its removed ones. */
export function pairLines(lines: readonly DiffLine[], { start, end }: Range): LinePair[] {
  const pairs: LinePair[] = [];
  let firstUnmatched = 0;
  for (let index = start; index < end; index++) {
    const line = lines[index];
    const above = lines[index - 1];
    const startsOver = line?.kind === 'delete' && above?.kind === 'add';
    if (line?.edit !== above?.edit || startsOver) firstUnmatched = pairs.length;

    if (line?.kind === 'context') pairs.push({ left: index, right: index });
    else if (line?.kind === 'delete') pairs.push({ left: index, right: null });
    else {
      pairs[firstUnmatched] = { left: pairs[firstUnmatched]?.left ?? null, right: index };
      firstUnmatched += 1;
    }
  }
  return pairs;
}

/** Finds a text as it is written, in any letter case. */
export function searchPattern(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'giu');
}

/** The index of the line at an address, or -1. */
export function findLine(lines: readonly DiffLine[], address: LineAddress): number {
  const { leftLine, rightLine, baseLine } = address;
  if (rightLine) return lines.findIndex((line) => line.right === rightLine);
  if (baseLine) return lines.findIndex((line) => line.base === baseLine);
  return leftLine ? lines.findIndex((line) => line.left === leftLine) : -1;
}

/** A line and the few before it, with diff prefixes: what a comment remembers of its code. */
export function excerptAt(lines: readonly DiffLine[], index: number): string[] {
  return lines
    .slice(Math.max(0, index + 1 - EXCERPT_LINES), index + 1)
    .map((line) => truncate(PREFIXES[line.kind] + line.text, EXCERPT_LINE_LENGTH));
}

/** The runs of lines to fold away: those not near an own change or a pinned line, and not opened. */
export function foldedRanges(
  lines: readonly DiffLine[],
  pinned: ReadonlySet<number>,
  opened: readonly Range[],
): Range[] {
  const shown = new Uint8Array(lines.length);
  lines.forEach((line, index) => {
    if (!isOwnChange(line) && !pinned.has(index)) return;
    shown.fill(1, Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1);
  });
  for (const { start, end } of opened) shown.fill(1, start, end);

  const folds: Range[] = [];
  for (let start = shown.indexOf(0); start !== -1; ) {
    const next = shown.indexOf(1, start);
    const end = next === -1 ? lines.length : next;
    // A fold takes a row itself, so hiding a single line gains nothing.
    if (end - start > 1) folds.push({ start, end });
    start = shown.indexOf(0, end);
  }
  return folds;
}
