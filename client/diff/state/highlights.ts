import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import type { DiffLine, Side } from '../../../models/rules/repositories/diffs/diff-lines.ts';

/** Lines of one side that are tinted, by their numbers. */
export interface Highlight {
  file: FileView;
  side: Side;
  first: number;
  last: number;
  /** Whose they are. Without it they are the reader's own, and take the colour honey. */
  owner?: { name: string; hue: number };
}

export function covers({ side, first, last }: Highlight, line: DiffLine, column?: Side): boolean {
  const number = line[side];
  return number !== null && first <= number && number <= last && (column ?? side) === side;
}
