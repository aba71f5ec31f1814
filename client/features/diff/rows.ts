import type { FileView, Range } from '../../../models/contracts/diffs.ts';
import { type DiffLine, findLine, foldedRanges } from '../../../models/rules/diff-lines.ts';
import type { Failure } from '../../api/failure.ts';
import type { FileState } from './diff-store.ts';
import type { LoadedDiff } from './loaded-diff.ts';
import type { Annotation } from './placement.ts';

/** A file with more changed lines than this starts collapsed. */
const LARGE_CHANGE = 2000;

type Body =
  | { kind: 'header' }
  | { kind: 'large' }
  | { kind: 'unloaded'; failure: Failure | undefined }
  | { kind: 'notes'; loaded: LoadedDiff }
  | { kind: 'annotations'; annotations: Annotation[] }
  | { kind: 'fold'; range: Range; loaded: LoadedDiff }
  | { kind: 'line'; line: DiffLine; index: number; loaded: LoadedDiff; annotations?: Annotation[] };

/** One row of the list. Its key names what it shows, never where it is in the list. */
export type Row = Body & { key: string; file: FileView };
export type RowOf<Kind extends Row['kind']> = Extract<Row, { kind: Kind }>;

function isLarge(file: FileView): boolean {
  return file.added + file.removed > LARGE_CHANGE;
}

export function isCollapsed(file: FileView, state: FileState | undefined): boolean {
  return state?.collapsed ?? isLarge(file);
}

function lineBodies(
  loaded: LoadedDiff,
  opened: readonly Range[],
  byLine: Map<number, Annotation[]>,
): Body[] {
  const { lines } = loaded;
  const bodies: Body[] = [];
  let next = 0;

  function addLinesUpTo(end: number): void {
    for (const line of lines.slice(next, end)) {
      bodies.push({ kind: 'line', line, index: next, loaded, annotations: byLine.get(next) });
      next += 1;
    }
  }

  const pinned = new Set([...byLine.keys()].filter((index) => index >= 0));
  for (const range of foldedRanges(lines, pinned, opened)) {
    addLinesUpTo(range.start);
    bodies.push({ kind: 'fold', range, loaded });
    next = range.end;
  }
  addLinesUpTo(lines.length);
  return bodies;
}

function bodiesOf(
  file: FileView,
  state: FileState = {},
  annotations: readonly Annotation[] = [],
): Body[] {
  const { loaded, failure, collapsed, opened = [] } = state;
  if (isCollapsed(file, state)) return collapsed ? [] : [{ kind: 'large' }];
  if (!loaded) return [{ kind: 'unloaded', failure }];

  const byLine = new Map<number, Annotation[]>();
  for (const annotation of annotations) {
    const index = findLine(loaded.lines, annotation.address);
    byLine.set(index, [...(byLine.get(index) ?? []), annotation]);
  }
  const onFile = byLine.get(-1);
  return [
    { kind: 'notes', loaded },
    ...(onFile ? [{ kind: 'annotations', annotations: onFile } as const] : []),
    ...lineBodies(loaded, opened, byLine),
  ];
}

function keyOf(file: FileView, body: Body): string {
  if (body.kind === 'line') return `line ${body.index} ${file.path}`;
  return body.kind === 'fold'
    ? `fold ${body.range.start} ${file.path}`
    : `${body.kind} ${file.path}`;
}

interface Built {
  state: FileState | undefined;
  annotations: readonly Annotation[] | undefined;
  rows: Row[];
}

const built = new WeakMap<FileView, Built>();

/** A file's rows. They are built again only if something about that file has changed. */
export function rowsOf(
  file: FileView,
  state?: FileState,
  annotations?: readonly Annotation[],
): Row[] {
  const last = built.get(file);
  if (last && last.state === state && last.annotations === annotations) return last.rows;

  const bodies: Body[] = [{ kind: 'header' }, ...bodiesOf(file, state, annotations)];
  const rows = bodies.map((body) => ({ ...body, file, key: keyOf(file, body) }));
  built.set(file, { state, annotations, rows });
  return rows;
}
