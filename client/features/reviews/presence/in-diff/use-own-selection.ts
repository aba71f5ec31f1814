import { useEffect, useMemo, useState } from 'react';
import { useSnapshot } from 'valtio';
import type { FileView } from '../../../../../models/contracts/repositories/diffs.ts';
import type { LineSelection } from '../../../../../models/contracts/reviews/presence.ts';
import type { Side } from '../../../../../models/rules/repositories/diffs/diff-lines.ts';
import { codeAround, sideOf } from '../../../../diff/lines/use-code-selection.ts';
import type { Viewer } from '../../../../diff/state/actions.ts';
import type { DiffStore } from '../../../../diff/state/diff-store.ts';

export interface OwnSelection {
  /** The lines of the selected text, or those being dragged over. */
  marked: LineSelection | null;
  atCursor: LineSelection | null;
}

/** The lines from one index to another, on a side. Without one, on the right if any line is there. */
function selectionOf(
  store: DiffStore,
  file: FileView,
  from: number,
  to: number,
  chosen?: Side,
): LineSelection | null {
  const all = store.view.states.get(file)?.loaded?.lines ?? [];
  const lines = from < 0 ? [] : all.slice(from, to + 1);
  const side = chosen ?? (lines.some(({ right }) => right) ? 'right' : 'left');
  const numbers = lines.flatMap((line) => line[side] ?? []);
  const [first, last] = [numbers[0], numbers.at(-1)];
  return first && last ? { file: file.depotFile, side, first, last } : null;
}

function pathOf(code: HTMLElement): string | undefined {
  return code.closest<HTMLElement>('[data-file]')?.dataset.file;
}

/** As far as it is in the file and on the side where it began. */
function selectedText({
  list,
  store,
  files,
}: Pick<Viewer, 'list' | 'store' | 'files'>): LineSelection | null {
  const selection = document.getSelection();
  const start = codeAround(selection?.anchorNode ?? null);
  const file = start && files.find(({ path }) => path === pathOf(start));
  if (!selection || selection.isCollapsed || !start || !file) return null;

  const [range, side] = [selection.getRangeAt(0), sideOf(start)];
  const codes = list.current?.querySelectorAll<HTMLElement>(`code[data-sides~="${side}"]`) ?? [];
  // A triple click ends at the very start of the next line.
  const endsBefore = (code: HTMLElement): boolean =>
    range.endContainer === code && range.endOffset === 0;
  const indexes = [...codes]
    .filter((code) => pathOf(code) === file.path && range.intersectsNode(code) && !endsBefore(code))
    .map(({ dataset }) => Number(dataset.index));
  return selectionOf(store, file, Math.min(...indexes), Math.max(...indexes), side);
}

export function useOwnSelection({ list, store, files }: Viewer): OwnSelection {
  const [text, setText] = useState<LineSelection | null>(null);
  useEffect(() => {
    function measure(): void {
      const next = selectedText({ list, store, files });
      setText((last) => (JSON.stringify(last) === JSON.stringify(next) ? last : next));
    }
    measure();
    document.addEventListener('selectionchange', measure);
    return (): void => document.removeEventListener('selectionchange', measure);
  }, [list, store, files]);

  const { dragged, cursor } = useSnapshot(store.view);
  const inGutter = useMemo(
    () => dragged && selectionOf(store, dragged.file, dragged.first, dragged.last),
    [store, dragged],
  );
  const atCursor = useMemo(
    () => cursor && selectionOf(store, cursor.file, cursor.index, cursor.index),
    [store, cursor],
  );
  return { marked: inGutter ?? text, atCursor };
}
