import { useEffect } from 'react';
import type { DiffSpot } from '../../../../../models/contracts/reviews/presence.ts';
import { findLine } from '../../../../../models/rules/repositories/diffs/diff-lines.ts';
import { BAR_PX, rowElements } from '../../../../diff/navigation/row-elements.ts';
import type { Viewer } from '../../../../diff/state/actions.ts';
import { type Row, shows } from '../../../../diff/state/rows.ts';
import type { Sight } from '../sight.ts';
import { walk } from '../walk-store.ts';

/** Rows are measured on the way, so the place must hold still for this long. */
const SETTLED_FRAMES = 20;
const MAX_FRAMES = 300;

/** What the leader points at stays below the file's sticky header, and above the cards. */
const TOP_MARGIN_PX = BAR_PX + 48;
const BOTTOM_MARGIN_PX = 40;

/** Opens and unfolds what the leader has open, for this visit alone. */
function reveal({ files, store, rows }: Viewer, runs: Sight['runs']): void {
  for (const run of runs) {
    const file = files.find(({ depotFile }) => depotFile === run.file);
    if (!file) continue;
    store.open(file);
    const { loaded, failure } = store.view.states.get(file) ?? {};
    if (!loaded && !failure) void store.load(file);
    const [first, last] = [run.first, run.last].map((one) => findLine(loaded?.lines ?? [], one));
    if (first === undefined || last === undefined || first < 0 || last < first) continue;
    const hidesSome = (row: Row): boolean =>
      row.file === file && row.kind === 'fold' && row.range.start <= last && first < row.range.end;
    if (rows.some(hidesSome)) store.unfold(file, { start: first, end: last + 1 });
  }
}

/** The place in the list of the row that shows a spot, or of the fold or header that hides it. */
function rowAt({ files, store, rows }: Viewer, spot: DiffSpot | null): number {
  const file = files.find(({ depotFile }) => depotFile === spot?.file);
  if (!spot || !file) return -1;
  const index = findLine(store.view.states.get(file)?.loaded?.lines ?? [], spot);
  const at = rows.findIndex((row) =>
    row.kind === 'fold'
      ? row.file === file && row.range.start <= index && index < row.range.end
      : shows(row, { file, index }),
  );
  return at >= 0 ? at : rows.findIndex((row) => row.file === file);
}

/** The lowest point of the window that nothing floats over, where the diff is. */
function clearBottom(list: HTMLElement | null): number {
  const dock = document.querySelector('[data-dock]')?.getBoundingClientRect();
  const coversCode = dock && dock.right > (list?.getBoundingClientRect().left ?? 0);
  return (coversCode ? dock.top : window.innerHeight) - BOTTOM_MARGIN_PX;
}

/**
 * Scrolls towards the leader's top row, and on from there as far as it takes to show their focus.
 * Returns whether the window was there already.
 */
function approach(
  { list, rows, virtuoso }: Viewer,
  sight: Sight,
  topAt: number,
  focusAt: number,
): boolean {
  const drawn = rowElements(list.current);
  const [top, focus] = [topAt, focusAt].map((at) =>
    drawn.find(({ dataset }) => dataset.row === rows[at]?.key),
  );

  if (focusAt >= 0 ? !focus : topAt >= 0 && !top) {
    virtuoso.current?.scrollToIndex(
      focusAt >= 0 ? { index: focusAt, align: 'center' } : { index: topAt, offset: -BAR_PX },
    );
    return false;
  }

  const distances: number[] = [];
  if (!sight.top) distances.push(-window.scrollY);
  // With the files in another order, the top row can come after the focus.
  else if (top && (focusAt < 0 || topAt <= focusAt)) {
    const box = top.getBoundingClientRect();
    distances.push(box.top + sight.top.hidden * box.height - BAR_PX);
  }
  if (focus) {
    const pointed =
      focus.querySelector(`#c${sight.comment}`) ?? focus.querySelector('code') ?? focus;
    const box = pointed.getBoundingClientRect();
    distances.push(Math.min(box.bottom - clearBottom(list.current), box.top - TOP_MARGIN_PX));
  }
  const from = window.scrollY;
  if (distances.length > 0) window.scrollBy(0, Math.round(Math.max(...distances)));
  return window.scrollY === from;
}

/** Keeps the diff at what the leader sees. */
export function useLedDiff(viewer: Viewer, sight: Sight | null): void {
  const { store } = viewer;
  const [isLed, comment] = [sight !== null, sight?.comment ?? undefined];
  useEffect(() => {
    // The cursor would scroll against the leader.
    if (isLed) store.view.cursor = null;
    store.view.ledComment = comment;
  }, [store, isLed, comment]);

  useEffect(() => {
    if (!sight) return undefined;
    reveal(viewer, sight.runs);
    const [topAt, focusAt] = [rowAt(viewer, sight.top), rowAt(viewer, sight.focus)];
    let frame = 0;
    function step(framesLeft: number, stillFrames: number): void {
      // The reader may have looked away since the last frame, and must not be pulled back.
      if (!sight || walk().isAway || framesLeft === 0 || stillFrames === SETTLED_FRAMES) return;
      const isStill = approach(viewer, sight, topAt, focusAt);
      frame = requestAnimationFrame(() => step(framesLeft - 1, isStill ? stillFrames + 1 : 0));
    }
    step(MAX_FRAMES, 0);
    return (): void => cancelAnimationFrame(frame);
  }, [viewer, sight]);
}
