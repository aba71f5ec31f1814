import { type RefObject, useCallback, useLayoutEffect, useMemo, useState } from 'react';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import type { Thread } from '../../../models/rules/comments/threads.ts';
import { findLine } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { useUser } from '../../api/session.ts';
import { BAR_PX, rowElements } from '../navigation/row-elements.ts';
import { type Annotation, type AnnotationsByFile, holdsComment } from '../state/annotations.ts';
import { HEADER } from '../state/diff-store.ts';
import { type Row, shows } from '../state/rows.ts';

/** A thread that has arrived, and is not drawn yet. */
type Held = Annotation & { thread: Thread; in: FileView };

interface Holding {
  /** What the rows are built from. */
  shown: AnnotationsByFile;
  held: Held[];
  release(threads: readonly Thread[]): void;
}

/** Holds back the threads that others begin while the diff is open, until they are released. */
export function useHeldThreads(
  annotations: AnnotationsByFile,
  threads: readonly Thread[],
  marked: number | undefined,
): Holding {
  const user = useUser()?.id;
  const [released, setReleased] = useState(() => new Set(threads.map(({ root }) => root.id)));
  const release = useCallback((some: readonly Thread[]) => {
    setReleased((before) => new Set([...before, ...some.map(({ root }) => root.id)]));
  }, []);

  const holding = useMemo(() => {
    const shown = new Map(annotations);
    const held: Held[] = [];
    for (const [file, items] of annotations) {
      const isNew = (item: Annotation): item is Annotation & { thread: Thread } =>
        item.thread !== undefined &&
        !released.has(item.thread.root.id) &&
        item.thread.root.user !== user;
      held.push(...items.filter(isNew).map((item) => ({ ...item, in: file })));
      if (items.some(isNew))
        shown.set(
          file,
          items.filter((item) => !isNew(item)),
        );
    }
    return { shown, held };
  }, [annotations, released, user]);

  const linkedTo = holding.held.find((item) => holdsComment(item, marked));
  if (linkedTo) release([linkedTo.thread]);
  return { ...holding, release };
}

/**
 * The row after which a thread would be drawn: its line, the fold that hides that, or the header.
 */
function rowOf(item: Held, rows: readonly Row[]): Row | undefined {
  const own = rows.filter(({ file }) => file === item.in);
  const notes = own.find((row) => row.kind === 'notes');
  // The file is collapsed or not loaded, so no thread of it takes any room.
  if (!notes) return undefined;
  const index = findLine(notes.loaded.lines, item.address);
  if (index === HEADER) return own[0];
  return own.find((row) =>
    row.kind === 'fold'
      ? row.range.start <= index && index < row.range.end
      : shows(row, { file: item.in, index }),
  );
}

/** Whether a thread after this row would push visible code down. Off screen, it would not. */
function wouldPush(list: HTMLElement | null, row: Row | undefined, rows: readonly Row[]): boolean {
  const element = row && rowElements(list).find(({ dataset }) => dataset.row === row.key);
  if (!element) return false;
  const { top, bottom } = element.getBoundingClientRect();
  const isInView = bottom > BAR_PX && top < window.innerHeight;
  return isInView && (row !== rows.at(-1) || element.querySelector('textarea') !== null);
}

/**
 * Releases the held threads that can be drawn unnoticed. Returns the others, by the key of a row.
 */
export function useMarkers(
  { held, release }: Holding,
  rows: readonly Row[],
  list: RefObject<HTMLElement | null>,
): ReadonlyMap<string, Thread[]> {
  useLayoutEffect(() => {
    const unnoticed = held.filter((item) => !wouldPush(list.current, rowOf(item, rows), rows));
    if (unnoticed.length > 0) release(unnoticed.map(({ thread }) => thread));
  }, [held, release, rows, list]);

  return useMemo(() => {
    const markers = new Map<string, Thread[]>();
    for (const item of held) {
      const key = rowOf(item, rows)?.key;
      if (key) markers.set(key, [...(markers.get(key) ?? []), item.thread]);
    }
    return markers;
  }, [held, rows]);
}
