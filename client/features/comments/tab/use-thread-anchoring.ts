import { type RefObject, useLayoutEffect } from 'react';
import type { Thread } from '../../../../models/rules/comments/threads.ts';
import { BAR_PX, rowElements } from '../../../diff/navigation/row-elements.ts';
import { USER_INPUT_EVENTS } from '../../../diff/navigation/use-cursor.ts';

/** The list measures new rows a few frames after it draws them. */
const SETTLING_MS = 300;

/** The elements to anchor scrolling to: the focused composer, then the rows in view. */
function anchorsIn(tab: HTMLElement): Element[] {
  const typedIn = tab.querySelector('textarea:focus');
  const isScrolled = tab.getBoundingClientRect().top < BAR_PX;
  return [...(typedIn ? [typedIn] : []), ...(isScrolled ? rowElements(tab) : [])].filter((one) => {
    const { top, bottom } = one.getBoundingClientRect();
    return bottom > BAR_PX && top < window.innerHeight;
  });
}

/** Keeps the thread being read where it is when threads come, go or grow above it. */
export function useThreadAnchoring(
  threads: readonly Thread[],
  tab: RefObject<HTMLElement | null>,
): void {
  // biome-ignore lint/correctness/useExhaustiveDependencies: a change of threads is what moves rows
  useLayoutEffect(() => {
    if (!tab.current) return undefined;
    // Virtuoso draws new rows a moment later, so this still sees the old ones.
    const anchors = anchorsIn(tab.current).map((element) => ({
      element,
      top: element.getBoundingClientRect().top,
    }));
    const ending = new AbortController();
    const { signal } = ending;

    function restore(): void {
      // The first anchor may be the thread that was removed.
      const anchor = anchors.find(({ element }) => element.isConnected);
      if (!anchor || signal.aborted) return;
      const moved = anchor.element.getBoundingClientRect().top - anchor.top;
      if (Math.abs(moved) >= 1) window.scrollBy(0, moved);
    }

    const changes = new MutationObserver(restore);
    changes.observe(tab.current, { childList: true, subtree: true, attributeFilter: ['style'] });
    signal.addEventListener('abort', () => changes.disconnect());
    for (const type of USER_INPUT_EVENTS) {
      window.addEventListener(type, () => ending.abort(), { signal, passive: true });
    }
    setTimeout(() => ending.abort(), SETTLING_MS);
    return (): void => ending.abort();
  }, [threads, tab]);
}
