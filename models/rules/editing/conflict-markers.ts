import type { TextChange } from './text-changes.ts';

export const SIDE_LABELS = { ours: 'This edit', theirs: 'Saved meanwhile' };

export const OPENING = `<<<<<<< ${SIDE_LABELS.ours}\n`;
export const DIVIDER = '=======\n';
export const CLOSING = `>>>>>>> ${SIDE_LABELS.theirs}\n`;

export interface MarkedConflict {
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
  return [OPENING, CLOSING].some((marker) => `\n${text}\n`.includes(`\n${marker}`));
}

/** The conflicts whose three markers all stand, and whose sides have no line like the divider. */
export function conflictsIn(text: string): MarkedConflict[] {
  const conflicts: MarkedConflict[] = [];
  for (let start = text.indexOf(OPENING); start !== -1; ) {
    const divider = text.indexOf(`\n${DIVIDER}`, start) + 1;
    const closing = divider === 0 ? -1 : text.indexOf(CLOSING, divider);
    if (closing === -1) break;
    const end = closing + CLOSING.length;
    const ours = text.slice(start + OPENING.length, divider);
    const theirs = text.slice(divider + DIVIDER.length, closing);
    if (!`\n${theirs}`.includes(`\n${DIVIDER}`)) conflicts.push({ start, end, ours, theirs });
    start = text.indexOf(OPENING, end);
  }
  return conflicts;
}

export type Kept = 'ours' | 'theirs' | 'both';

/** Only deletes, so that the lines which stay keep their cursors and take typing that is late. */
export function resolution({ start, end, ours, theirs }: MarkedConflict, kept: Kept): TextChange[] {
  const divider = start + OPENING.length + ours.length;
  const closing = divider + DIVIDER.length + theirs.length;
  return [
    { start, end: kept === 'theirs' ? divider : start + OPENING.length, text: '' },
    { start: divider, end: kept === 'ours' ? closing : divider + DIVIDER.length, text: '' },
    { start: closing, end, text: '' },
  ];
}
