import { type RefObject, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { VirtuosoHandle } from 'react-virtuoso';
import type { FileView } from '../../../../models/contracts/diffs.ts';
import type { Row } from '../rows.ts';

/** The height of the bar that sticks to the top of the window. Rows pass under it. */
export const BAR_PX = 45;

export function rowElements(list: HTMLElement | null): HTMLElement[] {
  return [...(list?.querySelectorAll<HTMLElement>('[data-row]') ?? [])];
}

/** The first row that shows below the bar, if the list has been scrolled under it. */
export function topRow(list: HTMLElement | null): HTMLElement | undefined {
  if (!list || list.getBoundingClientRect().top > BAR_PX) return undefined;
  return rowElements(list).find((row) => row.getBoundingClientRect().bottom > BAR_PX + 1);
}

/** A placeholder is about to be replaced, so the reader is held by the first real row in view. */
function anchorRow(list: HTMLElement | null): HTMLElement | undefined {
  const top = topRow(list);
  if (!top) return undefined;
  const rows = rowElements(list);
  const inView = rows
    .slice(rows.indexOf(top))
    .filter((row) => row.getBoundingClientRect().top < window.innerHeight);
  const real = inView.find(({ dataset }) => dataset.kind !== 'unloaded');
  return real ?? top;
}

/** Keeps the row being read where it is when rows come, go or grow above it. */
export function useSteadyRows(
  rows: readonly Row[],
  list: RefObject<HTMLElement | null>,
  virtuoso: RefObject<VirtuosoHandle | null>,
): void {
  useLayoutEffect(() => {
    // Virtuoso draws new rows a moment later, so this still sees the old ones.
    const anchor = anchorRow(list.current);
    if (!anchor) return;
    const { row: key, file } = anchor.dataset;
    const { top } = anchor.getBoundingClientRect();

    queueMicrotask(() => {
      if (anchor.isConnected) {
        const moved = anchor.getBoundingClientRect().top - top;
        if (moved !== 0) window.scrollBy(0, moved);
        return;
      }
      // So many rows came that the anchor is no longer among those drawn.
      const index = rows.findIndex((row) => row.key === key);
      if (index >= 0) virtuoso.current?.scrollToIndex({ index, offset: -top });
      else if (anchor.dataset.kind !== 'unloaded') {
        // Its file was collapsed from the sticky header.
        const header = rows.findIndex((row) => row.file.path === file);
        if (header >= 0) virtuoso.current?.scrollToIndex({ index: header, offset: -BAR_PX });
      }
    });
  }, [rows, list, virtuoso]);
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
