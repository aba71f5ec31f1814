import { useEffect, useMemo } from 'react';
import { ref, useSnapshot } from 'valtio';
import type { FileView } from '../../models/contracts/repositories/diffs.ts';
import type { DiffLine } from '../../models/rules/repositories/diffs/diff-lines.ts';
import type { DiffStore } from './state/diff-store.ts';
import { findMoves } from './state/find-moves.ts';
import { foldReason } from './state/folding.ts';

/** Both ends of a move must be loaded. This many files are fetched for that alone. */
const FETCHED_FILES = 100;

/** Files that the reader comes to are looked through once they have stopped coming. */
const PAUSE_MS = 500;

function isWritten(file: FileView): boolean {
  return file.added + file.removed > 0 && !foldReason(file, undefined);
}

/** Marks moved blocks after the first paint. Files load one by one, to leave room for the reader's. */
export function useMoves(files: readonly FileView[], store: DiffStore, isPainted: boolean): void {
  const { states } = useSnapshot(store.view);
  const written = useMemo(() => files.filter(isWritten), [files]);
  const visited = written.slice(FETCHED_FILES).filter((file) => states.get(file)?.loaded).length;

  useEffect(() => {
    const mayHaveMoves =
      written.some(({ added }) => added) && written.some(({ removed }) => removed);
    if (!isPainted || !mayHaveMoves) return undefined;
    let wanted = true;

    async function markMoves(): Promise<void> {
      const diffs = new Map<FileView, DiffLine[]>();
      for (const [index, file] of written.entries()) {
        if (index >= FETCHED_FILES && !store.view.states.get(file)?.loaded) continue;
        // A file that fails says so in its own row, once it is in view.
        const loaded = await store.fetch(file).catch(() => undefined);
        if (!wanted) return;
        if (loaded) diffs.set(file, loaded.lines);
      }
      store.view.moves = ref(findMoves(diffs));
    }

    const timer = setTimeout(markMoves, visited > 0 ? PAUSE_MS : 0);
    return (): void => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [written, visited, store, isPainted]);
}
