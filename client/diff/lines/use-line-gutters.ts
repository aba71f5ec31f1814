// One set of listeners for the gutters of all lines, which are too many to have their own.
import { type RefObject, useEffect, useEffectEvent } from 'react';
import { ref } from 'valtio';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import type { DiffLine, Side } from '../../../models/rules/repositories/diffs/diff-lines.ts';
import { linkToLine } from '../navigation/links.ts';
import type { DiffActions } from '../state/actions.ts';
import type { Place } from '../state/diff-store.ts';

interface Hit extends Place {
  lines: readonly DiffLine[];
  line: DiffLine;
  /** The part of the line under the pointer. A side stands for its number. */
  part: Side | 'sign' | 'text';
}

function partAt(element: HTMLElement, { target, clientX }: MouseEvent): Hit['part'] {
  const sign = element.firstElementChild as Element;
  if (target === sign) return 'sign';
  const sides = element.dataset.gutters?.split(' ') as Side[];
  const { left } = element.getBoundingClientRect();
  const numberWidth = (sign.getBoundingClientRect().left - left) / sides.length;
  return sides[Math.floor((clientX - left) / numberWidth)] ?? 'text';
}

/** A number links to its line, a sign starts a comment, and dragging either chooses a range. */
export function useLineGutters(
  list: RefObject<HTMLElement | null>,
  files: readonly FileView[],
  { store, follow, startComment, extendComment }: DiffActions,
): void {
  function hitBy(event: MouseEvent): Hit | null {
    const element = (event.target as Element).closest<HTMLElement>('[data-gutters]');
    const path = element?.closest<HTMLElement>('[data-file]')?.dataset.file;
    const file = element && files.find((one) => one.path === path);
    if (!element || !file) return null;
    const index = Number(element.dataset.index);
    const lines = store.view.states.get(file)?.loaded?.lines ?? [];
    const line = lines[index];
    return line ? { file, index, lines, line, part: partAt(element, event) } : null;
  }

  const onClick = useEffectEvent((event: MouseEvent) => {
    const hit = hitBy(event);
    if (!hit || event.ctrlKey || event.metaKey) return;
    const { file, line, part } = hit;
    const link = (event.target as Element).closest('a');
    if (link) {
      event.preventDefault();
      follow(link.hash);
    } else if (part === 'sign') {
      if (event.target instanceof HTMLButtonElement) {
        (event.shiftKey ? extendComment : startComment)?.(file, line);
      }
    } else if (part !== 'text' && line[part]) follow(linkToLine(file, part, line[part]));
  });

  function endDrag({ file, lines }: Hit): void {
    const { first = 0, last = -1 } = store.view.dragged ?? {};
    store.view.dragged = null;
    const all = lines.slice(first, last + 1);
    // Only the new side takes a range.
    const chosen = all.some(({ right }) => right) ? all.filter(({ right }) => right) : all;
    if (chosen.length > 0) startComment?.(file, chosen.at(-1), chosen[0]);
  }

  const onMouseDown = useEffectEvent((event: MouseEvent) => {
    const start = event.button === 0 && startComment ? hitBy(event) : null;
    if (!start || start.part === 'text') return;
    // It would select text, and the row takes the focus as it would have.
    event.preventDefault();
    (event.target as Element).closest<HTMLElement>('[data-row]')?.focus({ preventScroll: true });

    const ending = new AbortController();
    const options = { signal: ending.signal };
    function onOver(over: MouseEvent): void {
      const hit = hitBy(over);
      if (!start || hit?.file !== start.file) return;
      const [first, last] = [Math.min(start.index, hit.index), Math.max(start.index, hit.index)];
      store.view.dragged = first === last ? null : ref({ file: hit.file, first, last });
    }
    document.addEventListener('mouseover', onOver, options);
    document.addEventListener(
      'mouseup',
      () => {
        ending.abort();
        endDrag(start);
      },
      options,
    );
  });

  useEffect(() => {
    const ending = new AbortController();
    list.current?.addEventListener('click', onClick, { signal: ending.signal });
    list.current?.addEventListener('mousedown', onMouseDown, { signal: ending.signal });
    return (): void => ending.abort();
  }, [list]);
}
