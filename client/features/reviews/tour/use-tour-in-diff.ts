import { useEffect, useMemo } from 'react';
import { ref, useSnapshot } from 'valtio';
import type { FileView } from '../../../../models/contracts/repositories/diffs.ts';
import type { LineSelection } from '../../../../models/contracts/reviews/presence.ts';
import { findLine } from '../../../../models/rules/repositories/diffs/diff-lines.ts';
import type { Viewer } from '../../../diff/state/actions.ts';
import { type DiffStore, HEADER } from '../../../diff/state/diff-store.ts';
import type { Comparison } from '../../comments/in-diff/placement.ts';
import type { OwnSelection } from '../presence/in-diff/use-own-selection.ts';
import { walk } from '../presence/walk-store.ts';
import { placeOf, withPresented } from './stops.ts';
import { type ShownStop, type StopPlace, tour } from './tour-store.ts';

/** A presenter's selection is a stop once it has lasted this long. */
const REST_MS = 1000;

async function goToStop(store: DiffStore, file: FileView, stop: ShownStop): Promise<void> {
  store.open(file);
  const all = (await store.load(file))?.lines ?? [];
  // The reader has stepped on while the file loaded.
  if (tour().shown !== stop) return;
  const { side, first, last } = stop.lines ?? {};
  const [start = HEADER, end = HEADER] = [first, last].map((number) =>
    findLine(all, side === 'left' ? { leftLine: number } : { rightLine: number }),
  );
  if (start !== HEADER) store.unfold(file, { start, end: end + 1 });
  store.goTo({ file, index: start }, false);
}

function usePlace(
  { files }: Viewer,
  comparison: Comparison,
  lines: LineSelection | null,
): StopPlace | null {
  return useMemo(() => {
    const file = lines && files.find(({ depotFile }) => depotFile === lines.file);
    return lines && file ? placeOf(comparison, file, lines) : null;
  }, [files, comparison, lines]);
}

/** Scrolls to stops, and tells the tour what is selected. Returns the lines of the present stop. */
export function useTourInDiff(
  viewer: Viewer,
  comparison: Comparison,
  own: OwnSelection,
): LineSelection | null {
  const { store, files } = viewer;
  const { shown, wantsScroll } = useSnapshot(tour());
  const isWhole = !comparison.from && !comparison.commit;

  useEffect(() => {
    const file = files.find(({ depotFile }) => depotFile === shown?.file);
    if (!wantsScroll || !shown || !isWhole) return;
    tour().wantsScroll = false;
    if (file) void goToStop(store, file, shown);
  }, [wantsScroll, shown, isWhole, store, files]);

  const marked = usePlace(viewer, comparison, own.marked);
  const atCursor = usePlace(viewer, comparison, own.atCursor);
  useEffect(() => {
    const place = marked ?? atCursor;
    tour().place = place && ref(place);
    return (): void => {
      tour().place = null;
    };
  }, [marked, atCursor]);

  const { isPresenting } = useSnapshot(walk());
  useEffect(() => {
    if (!isPresenting || !marked) return undefined;
    const timer = setTimeout(() => {
      tour().presented = ref(withPresented(tour().presented ?? [], marked));
    }, REST_MS);
    return (): void => clearTimeout(timer);
  }, [isPresenting, marked]);

  const lines = shown?.lines ?? null;
  return isWhole || (lines?.side === 'right' && !comparison.commit) ? lines : null;
}
