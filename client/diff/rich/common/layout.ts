import type { ReactNode } from 'react';
import type { FileView } from '../../../../models/contracts/repositories/diffs.ts';
import type { Change, Lines, Pair } from './segments.ts';

export interface Surroundings {
  file: FileView;
  /** The change on the right side, if that is one. */
  change: number | undefined;
  /** There is room for before and after in two columns. */
  sideways: boolean;
  searchText: string;
}

/** One row of the list, with the source lines that it stands for. It takes comments. */
export interface Piece extends Pair<Lines> {
  isChanged: boolean;
  draw(surroundings: Surroundings): ReactNode;
}

/** What is folded as a whole: a block, a table's row or a notebook's cell. */
export interface Section {
  change: Change;
  pieces: Piece[];
  /** It is never folded. */
  isPinned?: boolean;
}

/** What a format makes of a file. */
export interface Layout {
  sections: Section[];
  /** How many sections show on either side of a changed one. */
  context: number;
  /** What its folds count. */
  unit: 'blocks' | 'rows' | 'cells';
  notes: string[];
  /** How many changed lines no section shows. */
  undrawn: number;
  /** Repeated below each fold. */
  heading?(): ReactNode;
}
