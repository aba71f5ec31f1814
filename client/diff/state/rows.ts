import { shallowEqual } from '@mantine/hooks';
import type { FileView, Range } from '../../../models/contracts/repositories/diffs.ts';
import {
  findLine,
  foldedRanges,
  type LinePair,
  pairLines,
} from '../../../models/rules/repositories/diffs/diff-lines.ts';
import type { Failure } from '../../api/failure.ts';
import type { Annotation } from './annotations.ts';
import { type FileState, HEADER, type Place } from './diff-store.ts';
import { type FoldReason, foldReason, isCollapsed } from './folding.ts';
import type { LoadedDiff } from './loaded-diff.ts';
import { isPicture } from './pictures.ts';
import { type RichBody, shownRich, wantsRich } from './rich.ts';

const USUAL_CONTEXT_LINES = 8;
const MAX_PLACEHOLDERS = 40;

/** Heights, in lines of code. */
const SCREEN_LINES = 50;
const THREAD_LINES = 6;

/** The limit on placeholder rows across all files, so that a huge review opens quickly. */
const PLACEHOLDER_BUDGET = 24_000;

type ByLine = ReadonlyMap<number, Annotation[]>;

type Body =
  | { kind: 'header' }
  | { kind: 'folded'; reason: FoldReason }
  | { kind: 'unloaded'; nth: number }
  | { kind: 'failed'; failure: Failure }
  | { kind: 'notes'; loaded: LoadedDiff; refusal: string | undefined }
  | { kind: 'image'; loaded: LoadedDiff }
  | { kind: 'annotations'; annotations: Annotation[] }
  | { kind: 'fold'; range: Range; loaded: LoadedDiff }
  | { kind: 'line'; index: number; loaded: LoadedDiff; byLine: ByLine }
  | { kind: 'pair'; pair: LinePair; loaded: LoadedDiff; byLine: ByLine }
  | RichBody;

/** One row of the list. Its key names what it shows, never where it is in the list. */
export type Row = Body & { key: string; file: FileView };
export type RowOf<Kind extends Row['kind']> = Extract<Row, { kind: Kind }>;

/** Everything that a file's rows depend on. */
export interface Inputs {
  state: FileState | undefined;
  annotations: readonly Annotation[] | undefined;
  isRead: boolean;
  sideways: boolean;
  wholeFiles: boolean;
  fileCount: number;
}

function lineBodies(loaded: LoadedDiff, byLine: ByLine, inputs: Inputs): Body[] {
  const { lines, diff } = loaded;
  const { whole = inputs.wholeFiles, opened = [] } = inputs.state ?? {};
  const rich = shownRich(inputs.state);
  if (rich) return rich.bodies({ byLine, whole, opened, sideways: inputs.sideways });

  // A pure add or delete would leave one column empty.
  const inColumns = inputs.sideways && Boolean(diff.left?.size && diff.right?.size);

  function shown(start: number, end: number): Body[] {
    if (!inColumns) {
      const indexes = Array.from({ length: end - start }, (_, offset) => start + offset);
      return indexes.map((index) => ({ kind: 'line', index, loaded, byLine }));
    }
    return pairLines(lines, { start, end }).map((pair) => ({ kind: 'pair', pair, loaded, byLine }));
  }

  const folds = whole ? [] : foldedRanges(lines, new Set(byLine.keys()), opened);
  return [
    ...folds.flatMap((range, at): Body[] => [
      ...shown(folds[at - 1]?.end ?? 0, range.start),
      { kind: 'fold', range, loaded },
    ]),
    ...shown(folds.at(-1)?.end ?? 0, lines.length),
  ];
}

/**
 * About as many line-high rows as the file will have. The list remembers heights by position,
 * so one tall placeholder would lend its height to whichever line took its place.
 */
function placeholders({ added, removed }: FileView, { sideways, fileCount }: Inputs): Body[] {
  const changed = sideways ? Math.max(added, removed) : added + removed;
  const share = Math.ceil(PLACEHOLDER_BUDGET / fileCount);
  const length = Math.min(changed + USUAL_CONTEXT_LINES, MAX_PLACEHOLDERS, share);
  return Array.from({ length }, (_, nth) => ({ kind: 'unloaded', nth }));
}

function bodiesOf(file: FileView, inputs: Inputs): Body[] {
  const { state, annotations = [], isRead } = inputs;
  if (isCollapsed(file, state, isRead)) {
    const reason = state?.collapsed || isRead ? null : foldReason(file, state);
    return reason ? [{ kind: 'folded', reason }] : [];
  }
  if (state?.failure) return [{ kind: 'failed', failure: state.failure }];
  if (!state?.loaded || (wantsRich(state) && !state.rich)) return placeholders(file, inputs);

  const { loaded, refusal } = state;
  const byLine = new Map<number, Annotation[]>();
  for (const annotation of annotations) {
    const index = findLine(loaded.lines, annotation.address);
    byLine.set(index, [...(byLine.get(index) ?? []), annotation]);
  }
  const onFile = byLine.get(HEADER);
  return [
    { kind: 'notes', loaded, refusal },
    ...(onFile ? [{ kind: 'annotations', annotations: onFile } as const] : []),
    ...(isPicture(file, loaded.diff) ? [{ kind: 'image', loaded } as const] : []),
    ...lineBodies(loaded, byLine, inputs),
  ];
}

/** The line at which a row stands. */
export function indexOf(body: Body): number {
  if (body.kind === 'pair') return body.pair.right ?? body.pair.left ?? HEADER;
  if (body.kind === 'fold') return body.range.start;
  return 'index' in body ? body.index : HEADER;
}

export function shows(row: Row, { file, index }: Place): boolean {
  if (row.file !== file) return false;
  if (row.kind === 'rich') return row.owned.includes(index);
  if (row.kind === 'pair') return row.pair.left === index || row.pair.right === index;
  return row.kind === 'line' ? row.index === index : row.kind === 'header' && index === HEADER;
}

/** Where the line of a row is once its file is drawn in another way, or -1. */
export function findSameLine(rows: readonly Row[], former: Row): number {
  const index = former.kind === 'rich' ? (former.owned[0] ?? HEADER) : indexOf(former);
  if (index === HEADER) return -1;
  const folds = (row: Row): boolean =>
    row.file === former.file &&
    row.kind === 'fold' &&
    row.range.start <= index &&
    index < row.range.end;
  return rows.findIndex((row) => shows(row, { file: former.file, index }) || folds(row));
}

const built = new WeakMap<FileView, { inputs: Inputs; rows: Row[] }>();

/** A file's rows. They are built again only if something about that file has changed. */
export function rowsOf(file: FileView, inputs: Inputs): Row[] {
  const last = built.get(file);
  if (last && shallowEqual(last.inputs, inputs)) return last.rows;

  const bodies: Body[] = [{ kind: 'header' }, ...bodiesOf(file, inputs)];
  const rows = bodies.map((body) => {
    // A line keeps its key in both modes, so changing the mode keeps the reader's place.
    const kind = body.kind === 'pair' ? 'line' : body.kind;
    const position = 'nth' in body ? body.nth : indexOf(body);
    return Object.assign(body, { file, key: `${kind} ${position} ${file.path}` });
  });
  built.set(file, { inputs, rows });
  return rows;
}

/** Concatenates the rows. It runs whenever a file loads, and `flat` is several times slower. */
export function joined(byFile: readonly Row[][]): Row[] {
  const all: Row[] = [];
  for (const rows of byFile) for (const row of rows) all.push(row);
  return all;
}

/** About how many rows fill a tall window. */
export function countOnFirstScreen(rows: readonly Row[]): number {
  let lines = 0;
  const beyond = rows.findIndex((row) => {
    const hasThread = 'byLine' in row && row.byLine.has(indexOf(row));
    lines += hasThread ? THREAD_LINES : 1;
    return lines > SCREEN_LINES;
  });
  return beyond === -1 ? rows.length : beyond + 1;
}
