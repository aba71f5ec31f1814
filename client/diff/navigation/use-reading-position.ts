import { type RefObject, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import type { Thread } from '../../../models/rules/comments/threads.ts';
import { findSameLine, type Row } from '../state/rows.ts';
import { anchorRow, BAR_PX, topRow } from './row-elements.ts';
import type { ScrollAnchor } from './scroll-anchor.ts';
import { useActiveElements } from './use-active-elements.ts';

interface Held {
  element: Element;
  top: number;
}

function heldInView(element: Element): Held[] {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > BAR_PX && top < window.innerHeight ? [{ element, top }] : [];
}

function restorePosition({ element, top }: Held, list: HTMLElement): void {
  const moved = (): number => element.getBoundingClientRect().top - top;
  if (moved() === 0) return;
  window.scrollBy(0, moved());
  if (moved() < 1) return;
  // The page is too short to scroll that far, so it is made longer.
  list.style.paddingBottom = '0';
  const lacking = window.innerHeight - list.getBoundingClientRect().bottom + moved();
  list.style.paddingBottom = `${Math.ceil(lacking)}px`;
  window.scrollBy(0, moved());
}

/**
 * Keeps the row being read where it is when rows come, go or grow above it. That is the top row,
 * except that a thread which changes in view grows away from the reader's cursor or pointer.
 */
export function useRowAnchoring(
  rows: readonly Row[],
  threads: readonly Thread[],
  list: RefObject<HTMLElement | null>,
  scroll: ScrollAnchor,
): void {
  useLayoutEffect(() => scroll.watch(), [scroll]);
  const activeElements = useActiveElements(list);
  const lastThreads = useRef(threads);
  const lastRows = useRef(rows);
  useLayoutEffect(() => {
    // Virtuoso draws new rows a moment later, so this still sees the old ones.
    const anchor = anchorRow(list.current);
    const wanted = lastThreads.current === threads ? [] : activeElements();
    lastThreads.current = threads;
    const former = anchor && lastRows.current;
    lastRows.current = rows;
    const candidates = wanted.flatMap(heldInView);
    const { row: key, file, kind } = anchor?.dataset ?? {};
    const top = anchor?.getBoundingClientRect().top ?? 0;
    const awaited = scroll.awaited();

    function jumpTo(index: number, to: number): boolean {
      const row = rows[index];
      if (row) scroll.jumpTo(row.key, index, to);
      return row !== undefined;
    }

    queueMicrotask(() => {
      // First, since it scrolls by a distance, and what follows scrolls to a place.
      scroll.hold();
      if (
        awaited &&
        jumpTo(
          rows.findIndex((row) => row.key === awaited.key),
          awaited.top,
        )
      )
        return;
      const held = candidates.find(({ element }) => element.isConnected);
      if (held && list.current) restorePosition(held, list.current);
      if (held || !anchor) return;
      if (anchor.isConnected) {
        const moved = anchor.getBoundingClientRect().top - top;
        if (moved !== 0) window.scrollBy(0, moved);
        return;
      }
      // So many rows were inserted that the anchor has been unmounted.
      let index = rows.findIndex((row) => row.key === key);
      // Or its file has switched between its source and a rendered view.
      const gone = index < 0 && former?.find((row) => row.key === key);
      if (gone) index = findSameLine(rows, gone);
      if (jumpTo(index, top) || kind === 'unloaded') return;
      // Its file was collapsed from the sticky header.
      jumpTo(
        rows.findIndex((row) => row.file.path === file),
        BAR_PX,
      );
    });
  }, [rows, threads, activeElements, list, scroll]);
}

/** The file that has scrolled under the bar, if any has. */
export function useCurrentFile(
  files: readonly FileView[],
  list: RefObject<HTMLElement | null>,
): { current: FileView | undefined; measure(): void } {
  const [path, setPath] = useState<string>();
  const measure = useRef(() => setPath(topRow(list.current)?.dataset.file)).current;

  useEffect(() => {
    window.addEventListener('scroll', measure, { passive: true });
    return (): void => window.removeEventListener('scroll', measure);
  }, [measure]);

  return { current: files.find((file) => file.path === path), measure };
}
