import type { Step } from '../../../../models/contracts/comments/tours.ts';
import { MAX_TOUR_STOPS } from '../../../../models/contracts/constants.ts';
import type { FileView } from '../../../../models/contracts/repositories/diffs.ts';
import type { LineSelection } from '../../../../models/contracts/reviews/presence.ts';
import { baseName } from '../../../../models/rules/repositories/depot-path.ts';
import { isMessageFile } from '../../../../models/rules/repositories/diffs/message-file.ts';
import type { Comparison } from '../../comments/in-diff/placement.ts';
import type { ShownStop, StopPlace } from './tour-store.ts';

/** Null where a stop cannot be: in the commit message, or in the lines of a single commit. */
export function placeOf(
  { from, to, commit }: Comparison,
  file: FileView,
  { side, first, last }: LineSelection,
): StopPlace | null {
  if (!to || commit || isMessageFile(file)) return null;
  const range = { startLine: first < last ? first : undefined, line: last };
  if (side === 'right') return { version: to, file: file.depotFile, ...range };
  // Between two versions, the left side is the earlier one's own text and not the base.
  if (from && !file.againstBase)
    return { version: from, file: file.fromFile ?? file.depotFile, ...range };
  return { version: to, file: file.depotFile, side, line: first };
}

export function shownStopOf({ position, ...step }: Step): ShownStop {
  const { file = step.file, leftLine, rightLine, startLine } = position ?? {};
  const last = rightLine ?? leftLine;
  const side = rightLine ? 'right' : 'left';
  return { file, lines: last ? { file, side, first: startLine ?? last, last } : null };
}

export function labelOf({
  file,
  startLine,
  line,
}: Pick<StopPlace, 'file' | 'startLine' | 'line'>): string {
  if (!line) return baseName(file);
  return `${baseName(file)}:${startLine && startLine < line ? `${startLine}–` : ''}${line}`;
}

function overlap(one: StopPlace, other: StopPlace): boolean {
  const start = ({ startLine, line = 0 }: StopPlace): number => startLine ?? line;
  const isSameText =
    one.file === other.file && one.version === other.version && one.side === other.side;
  return isSameText && start(one) <= (other.line ?? 0) && start(other) <= (one.line ?? 0);
}

/** A selection that overlaps the last one corrects it, and is no further stop. */
export function withPresented(stops: readonly StopPlace[], next: StopPlace): StopPlace[] {
  const last = stops.at(-1);
  return [...(last && overlap(last, next) ? stops.slice(0, -1) : stops), next].slice(
    0,
    MAX_TOUR_STOPS,
  );
}
