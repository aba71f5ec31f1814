import { type RefObject, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { useSnapshot } from 'valtio';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import { type DiffStore, HEADER, type Place } from '../state/diff-store.ts';
import { indexOf, type Row, shows } from '../state/rows.ts';
import { BAR_PX, elementOf, topRow } from './row-elements.ts';
import type { ScrollAnchor } from './scroll-anchor.ts';

/** Rows are measured and files load on the way, so a target must hold still for this long. */
const SETTLED_FRAMES = 20;
const MAX_FRAMES = 300;

/** A line nearer than this to the top or bottom of the window is brought further in. */
const MARGIN_PX = 120;

export const USER_INPUT_EVENTS = ['wheel', 'touchmove', 'pointerdown', 'keydown'];

/** Where a row should stand. A header goes to the top; a line in plain view stays where it is. */
function wantedTop({ index }: Place, top = Number.POSITIVE_INFINITY): number {
  if (index === HEADER) return BAR_PX;
  return top > MARGIN_PX && top < window.innerHeight - MARGIN_PX ? top : window.innerHeight / 3;
}

/**
 * Scrolls to the cursor whenever it is set. Returns a way to ask where the reader is: at the
 * cursor, or at the top of the window if they have scrolled away from it.
 */
export function useCursor(
  store: DiffStore,
  rows: readonly Row[],
  list: RefObject<HTMLElement | null>,
  scroll: ScrollAnchor,
): () => Place | undefined {
  const { cursor } = useSnapshot(store.view);
  const latest = useRef(rows);
  // Ignore a cursor from before the mount: the browser restores the scroll position itself.
  const [inherited] = useState(cursor);
  const arrivedAt = useRef<Place>(inherited);
  useLayoutEffect(() => {
    latest.current = rows;
  });

  useEffect(() => {
    if (!cursor || cursor === inherited) return undefined;
    const ending = new AbortController();
    let frames = 0;
    let stillFrames = 0;

    function approach(): void {
      if (!cursor || ending.signal.aborted) return;
      const index = latest.current.findIndex((row) => shows(row, cursor));
      const key = latest.current[index]?.key;
      const element = elementOf(list.current, key);
      const from = window.scrollY;
      if (element) {
        const { top } = element.getBoundingClientRect();
        window.scrollBy(0, Math.round(top - wantedTop(cursor, top)));
        if (cursor.takesFocus && arrivedAt.current !== cursor)
          element.focus({ preventScroll: true });
        arrivedAt.current = cursor;
      } else if (key) scroll.jumpTo(key, index, wantedTop(cursor));

      frames += 1;
      stillFrames = element && window.scrollY === from ? stillFrames + 1 : 0;
      if (stillFrames < SETTLED_FRAMES && frames < MAX_FRAMES) requestAnimationFrame(approach);
      else ending.abort();
    }

    function stopOnInput(event: Event): void {
      // A key pressed while scrolling to the cursor, such as C, does not stop the scrolling.
      if (event.type === 'keydown' && arrivedAt.current !== cursor) return;
      arrivedAt.current = cursor;
      ending.abort();
    }

    for (const type of USER_INPUT_EVENTS) {
      // Capturing, or the key that set the cursor would still bubble up to here.
      window.addEventListener(type, stopOnInput, {
        signal: ending.signal,
        passive: true,
        capture: true,
      });
    }
    approach();
    return (): void => ending.abort();
  }, [cursor, inherited, list, scroll]);

  return function currentPlace(): Place | undefined {
    const place = store.view.cursor;
    if (place) {
      const row = latest.current.find((one) => shows(one, place));
      const box = elementOf(list.current, row?.key)?.getBoundingClientRect();
      const isInView = box && box.bottom > BAR_PX && box.top < window.innerHeight;
      if (isInView || arrivedAt.current !== place) return place;
    }
    const key = topRow(list.current)?.dataset.row;
    const top = latest.current.find((row) => row.key === key);
    return top && { file: top.file, index: indexOf(top) };
  };
}

/** Returns to the current file when the store is replaced, as when whitespace is toggled. */
export function useSameFile(store: DiffStore, current: FileView | undefined): void {
  const last = useRef(store);
  useLayoutEffect(() => {
    if (last.current !== store && current) store.goTo({ file: current, index: HEADER }, false);
    last.current = store;
  }, [store, current]);
}
