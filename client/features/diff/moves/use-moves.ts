import { useEffect } from 'react';
import { ref } from 'valtio';
import type { FileView } from '../../../../models/contracts/diffs.ts';
import type { DiffLine } from '../../../../models/rules/diff-lines.ts';
import type { DiffStore } from '../diff-store.ts';
import { foldReason } from '../folding.ts';
import { findMoves } from './find-moves.ts';

/** Both ends of a move must be loaded, so only this many files are looked through. */
const MAX_FILES = 100;

/** Marks moved blocks after the first paint. Files load one by one, to leave room for the reader's. */
export function useMoves(files: readonly FileView[], store: DiffStore): void {
  useEffect(() => {
    if (!files.some(({ added }) => added) || !files.some(({ removed }) => removed))
      return undefined;
    let wanted = true;
    const written = files.filter(
      (file) => file.added + file.removed > 0 && !foldReason(file, undefined),
    );

    async function markMoves(): Promise<void> {
      const diffs = new Map<FileView, DiffLine[]>();
      for (const file of written.slice(0, MAX_FILES)) {
        // A file that fails says so in its own row, once it is in view.
        const loaded = await store.fetch(file).catch(() => undefined);
        if (!wanted) return;
        if (loaded) diffs.set(file, loaded.lines);
      }
      store.view.moves = ref(findMoves(diffs));
    }

    void markMoves();
    return (): void => {
      wanted = false;
    };
  }, [files, store]);
}
