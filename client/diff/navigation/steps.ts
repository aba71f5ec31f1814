import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import { type DiffLine, isOwnChange } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { HEADER, type Place } from '../state/diff-store.ts';

export type Direction = 1 | -1;

/** One stop for each of the author's edits. Sideways it is on the new side, if there is one. */
export function changeStops(lines: readonly DiffLine[], sideways: boolean): number[] {
  const stops = new Map<number | null, number>();
  lines.forEach((line, index) => {
    if (!isOwnChange(line)) return;
    const startsNewSide = line.kind === 'add' && lines[index - 1]?.kind === 'delete';
    if (!stops.has(line.edit) || (sideways && startsNewSide)) stops.set(line.edit, index);
  });
  // A change with no lines, such as a picture or a mode, is still a change.
  return stops.size > 0 ? [...stops.values()] : [HEADER];
}

/** The nearest stop beyond a place, in its file or a later one. Stops are in order of rank. */
export async function nextStop(
  files: readonly FileView[],
  from: Place | undefined,
  direction: Direction,
  stopsIn: (file: FileView) => Promise<number[]>,
  rankOf = (_file: FileView, index: number): number => index,
): Promise<Place | undefined> {
  const first = from ? files.indexOf(from.file) : 0;
  const ahead = direction === 1 ? files.slice(first) : files.slice(0, first + 1).reverse();
  for (const file of ahead) {
    const stops = (await stopsIn(file)).filter(
      (stop) =>
        file !== from?.file || (rankOf(file, stop) - rankOf(file, from.index)) * direction > 0,
    );
    const index = direction === 1 ? stops[0] : stops.at(-1);
    if (index !== undefined) return { file, index };
  }
  return undefined;
}
