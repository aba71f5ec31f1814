import { type RefObject, useEffect } from 'react';
import type { Side } from '../../../models/rules/repositories/diffs/diff-lines.ts';

export function codeAround(node: EventTarget | Node | null): HTMLElement | null {
  const element = node instanceof Text ? node.parentElement : node;
  return element instanceof Element ? element.closest('code[data-sides]') : null;
}

/** In a unified diff an unchanged line belongs to both sides. It counts as the right one. */
export function sideOf(code: HTMLElement): Side {
  return code.dataset.sides === 'left' ? 'left' : 'right';
}

/** One side's code within a selection, without labels, and with marked characters as they are. */
function codeIn(range: Range, side: string): string {
  const fragment = range.cloneContents();
  for (const label of fragment.querySelectorAll<HTMLElement>('[data-copy]')) {
    label.replaceWith(label.dataset.copy ?? '');
  }
  const lines = [...fragment.querySelectorAll(`code[data-sides~="${side}"]`)];
  return (lines.length > 0 ? lines : [fragment]).map((line) => line.textContent).join('\n');
}

/** Selecting and copying take the code of the side where the selection began, and nothing else. */
export function useCodeSelection(list: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    function onPointerDown({ target, shiftKey }: PointerEvent): void {
      const code = codeAround(target);
      if (code && !shiftKey) list.current?.setAttribute('data-selecting', sideOf(code));
    }

    function onCopy(event: ClipboardEvent): void {
      const selection = document.getSelection();
      const code = codeAround(selection?.anchorNode ?? null);
      if (!selection || selection.isCollapsed || !code) return;
      event.clipboardData?.setData('text/plain', codeIn(selection.getRangeAt(0), sideOf(code)));
      event.preventDefault();
    }

    const ending = new AbortController();
    document.addEventListener('pointerdown', onPointerDown, { signal: ending.signal });
    document.addEventListener('copy', onCopy, { signal: ending.signal });
    return (): void => ending.abort();
  }, [list]);
}
