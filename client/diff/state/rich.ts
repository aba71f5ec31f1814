// What the list knows of Markdown, notebooks and tables. The views themselves load on demand.
import type { ReactNode } from 'react';
import type { FileView, Range } from '../../../models/contracts/repositories/diffs.ts';
import { isMarkdown } from '../../../models/rules/repositories/media.ts';
import type { DiffActions } from './actions.ts';
import type { Annotation } from './annotations.ts';
import type { FileState } from './diff-store.ts';
import type { LoadedDiff } from './loaded-diff.ts';

export interface RichInputs {
  byLine: ReadonlyMap<number, Annotation[]>;
  whole: boolean;
  opened: readonly Range[];
  sideways: boolean;
}

export type RichBody = {
  nth: number;
  loaded: LoadedDiff;
  draw(actions: DiffActions, drawLine: (index: number) => ReactNode): ReactNode;
} & ({ kind: 'rich'; index: number; owned: readonly number[] } | { kind: 'fold'; range: Range });

/** Its rows stand for lines of the source diff, and are named by their indexes. */
export interface RichView {
  bodies(inputs: RichInputs): RichBody[];
  /** Where the keys stop, from the top down. */
  stops(onlyChanges: boolean): number[];
  /** The order in which lines are drawn, which need not be that of the source diff. */
  rankOf(index: number): number;
  /** Where a comment starts that ends at a line. */
  firstOf(index: number): number;
}

/** The file is shown as source, for this reason. */
export interface Refused {
  refusal: string;
}

export function hasRichView({ type, path, left, right }: FileView): boolean {
  const isKnown = isMarkdown(path) || /\.(ipynb|csv|tsv)$/i.test(path);
  return isKnown && type === 'text' && left?.id !== right?.id;
}

/** Whether the rich view shows, or will once it has loaded. */
export function wantsRich(state: FileState | undefined): boolean {
  return Boolean(state?.isRich) && state?.refusal === undefined;
}

export function shownRich(state: FileState | undefined): RichView | undefined {
  return state?.isRich ? state.rich : undefined;
}
