import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import { ref, useSnapshot } from 'valtio';
import type { FileView } from '../../models/contracts/repositories/diffs.ts';
import type { DiffLine } from '../../models/rules/repositories/diffs/diff-lines.ts';
import type { DiffStore } from './state/diff-store.ts';
import { findMoves, type Moves } from './state/find-moves.ts';
import { foldReason } from './state/folding.ts';

/** Both ends of a move must be loaded. This many files are fetched for that alone. */
const FETCHED_FILES = 100;

/** Files loaded by scrolling are searched for moves once none has loaded for this long. */
const PAUSE_MS = 500;

function isWritten(file: FileView): boolean {
  return file.added + file.removed > 0 && !foldReason(file, undefined);
}

/** Files load one by one, to leave room for those that the reader is waiting for. */
async function findMovesIn(
  store: DiffStore,
  files: readonly FileView[],
  signal: AbortSignal,
): Promise<Moves<FileView>> {
  const diffs = new Map<FileView, DiffLine[]>();
  for (const [index, file] of files.entries()) {
    if (index >= FETCHED_FILES && !store.view.states.get(file)?.loaded) continue;
    // A file that fails says so in its own row, once it is in view.
    const loaded = await store.fetch(file).catch(() => undefined);
    signal.throwIfAborted();
    if (loaded) diffs.set(file, loaded.lines);
  }
  return findMoves(diffs);
}

/** Marks moved blocks after the first paint. */
export function useMoves(files: readonly FileView[], store: DiffStore, isPainted: boolean): void {
  const { states } = useSnapshot(store.view);
  const written = useMemo(() => files.filter(isWritten), [files]);
  const visited = written.slice(FETCHED_FILES).filter((file) => states.get(file)?.loaded).length;
  const [settledVisits] = useDebouncedValue(visited, PAUSE_MS);
  const mayHaveMoves = written.some(({ added }) => added) && written.some(({ removed }) => removed);

  const { data: moves } = useQuery({
    queryKey: ['moves', store.id, settledVisits],
    queryFn: ({ signal }) => findMovesIn(store, written, signal),
    enabled: isPainted && mayHaveMoves,
    staleTime: 'static',
  });
  useEffect(() => {
    if (moves) store.view.moves = ref(moves);
  }, [store, moves]);
}
