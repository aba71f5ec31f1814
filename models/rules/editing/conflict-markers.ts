export const SIDE_LABELS = { ours: 'This edit', theirs: 'Saved meanwhile' };

const OPENING = `<<<<<<< ${SIDE_LABELS.ours}\n`;
const DIVIDER = '=======\n';
const CLOSING = `>>>>>>> ${SIDE_LABELS.theirs}\n`;

export interface MarkedConflict {
  /** Offsets in the text, with the markers. */
  start: number;
  end: number;
  ours: string;
  theirs: string;
}

/** Half a conflict counts too: it is what a slip of the hand leaves. */
export function hasMarkers(text: string): boolean {
  return [OPENING, CLOSING].some((marker) => `\n${text}\n`.includes(`\n${marker}`));
}

/** The conflicts whose three markers all stand. */
export function conflictsIn(text: string): MarkedConflict[] {
  const conflicts: MarkedConflict[] = [];
  for (let start = text.indexOf(OPENING); start !== -1; ) {
    const divider = text.indexOf(`\n${DIVIDER}`, start) + 1;
    const closing = divider === 0 ? -1 : text.indexOf(CLOSING, divider);
    if (closing === -1) break;
    const end = closing + CLOSING.length;
    const ours = text.slice(start + OPENING.length, divider);
    conflicts.push({ start, end, ours, theirs: text.slice(divider + DIVIDER.length, closing) });
    start = text.indexOf(OPENING, end);
  }
  return conflicts;
}
