import type { TextChange } from './text-changes.ts';

export const SIDE_LABELS = { ours: 'This edit', theirs: 'Saved meanwhile' };

export const OPENING = `<<<<<<< ${SIDE_LABELS.ours}\n`;
export const DIVIDER = '=======\n';
export const CLOSING = `>>>>>>> ${SIDE_LABELS.theirs}\n`;

/** The markers of an update, a revert or a cherry-pick. */
export const MERGE_OPENING = '<<<<<<< Already there\n';
export const MERGE_CLOSING = '>>>>>>> Incoming\n';

export const OPENINGS = [OPENING, MERGE_OPENING];
export const CLOSINGS = [CLOSING, MERGE_CLOSING];

export interface MarkedConflict {
  /** Its first line, which tells where it came from. */
  opening: string;
  /** Offsets in the text, with the markers. */
  start: number;
  end: number;
  ours: string;
  theirs: string;
}

export function asLines(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}

/** Part of a conflict counts too, since an incomplete resolution leaves that. */
export function hasMarkers(text: string): boolean {
  return [...OPENINGS, ...CLOSINGS].some((marker) => `\n${text}\n`.includes(`\n${marker}`));
}

function countLines(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** Whether a text has more lines that look like markers than the merge's two sides brought. */
export function hasStrayMarkers(text: string, merged: string): boolean {
  const markerLike = /^(?:<{7} |={7}$|>{7} )/gm;
  const written = 3 * (merged.split(MERGE_OPENING).length - 1);
  return countLines(text, markerLike) > countLines(merged, markerLike) - written;
}

function conflictsBetween(text: string, opening: string, closingLine: string): MarkedConflict[] {
  const conflicts: MarkedConflict[] = [];
  for (let start = text.indexOf(opening); start !== -1; ) {
    const divider = text.indexOf(`\n${DIVIDER}`, start) + 1;
    const closing = divider === 0 ? -1 : text.indexOf(closingLine, divider);
    if (closing === -1) break;
    const end = closing + closingLine.length;
    const ours = text.slice(start + opening.length, divider);
    const theirs = text.slice(divider + DIVIDER.length, closing);
    if (!`\n${theirs}`.includes(`\n${DIVIDER}`))
      conflicts.push({ opening, start, end, ours, theirs });
    start = text.indexOf(opening, end);
  }
  return conflicts;
}

/** The conflicts whose three markers all stand, and whose sides have no line like the divider. */
export function conflictsIn(text: string): MarkedConflict[] {
  return [
    ...conflictsBetween(text, OPENING, CLOSING),
    ...conflictsBetween(text, MERGE_OPENING, MERGE_CLOSING),
  ].sort((a, b) => a.start - b.start);
}

export type Kept = 'ours' | 'theirs' | 'both';

/** Only deletes, so that the lines which stay keep their cursors and take typing that is late. */
export function resolution(conflict: MarkedConflict, kept: Kept): TextChange[] {
  const { opening, start, end, ours, theirs } = conflict;
  const divider = start + opening.length + ours.length;
  const closing = divider + DIVIDER.length + theirs.length;
  return [
    { start, end: kept === 'theirs' ? divider : start + opening.length, text: '' },
    { start: divider, end: kept === 'ours' ? closing : divider + DIVIDER.length, text: '' },
    { start: closing, end, text: '' },
  ];
}
