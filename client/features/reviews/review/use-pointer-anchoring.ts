import { type RefObject, useEffect } from 'react';

/** The file tree, which follows the box. */
const BELOW = '[data-side-column] nav';

/** A control that unfolds something in place. Its user expects the move. */
const DISCLOSURE = '[aria-expanded]:not([aria-haspopup])';

/**
 * Keeps what the mouse points at in a box where it is, when something above it grows or shrinks.
 * Scrolling the window would move the code beside it. So the box keeps its height and scrolls
 * itself, until the mouse leaves.
 */
export function usePointerAnchoring(ref: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const box = ref.current as HTMLElement;
    const topOf = (element: Element): number =>
      element.getBoundingClientRect().top - box.getBoundingClientRect().top;
    /** What is pointed at, then what holds that, in case it is removed. */
    let anchors: [Element, number][] = [];

    function measure(): void {
      anchors = [...box.querySelectorAll(':hover')].reverse().map((one) => [one, topOf(one)]);
    }

    function release(): void {
      anchors = [];
      box.removeAttribute('style');
    }

    function onMove({ target, pointerType }: PointerEvent): void {
      const pointed = target as Element;
      if (pointerType === 'mouse' && (box.contains(pointed) || pointed.closest(BELOW))) {
        box.style.height ||= `${box.getBoundingClientRect().height}px`;
        measure();
      } else if (box.style.height) release();
    }

    function onClick({ target }: Event): void {
      if ((target as Element).closest(DISCLOSURE)) release();
    }

    function restore(): void {
      const [anchor, top = 0] = anchors.find(([{ isConnected }]) => isConnected) ?? [];
      if (!anchor) return;
      box.scrollTop += topOf(anchor) - top;
      // It cannot scroll up past its start, so it gets room there.
      const lacking = top - topOf(anchor);
      const room = Number.parseFloat(box.style.paddingTop) || 0;
      if (lacking >= 1) box.style.paddingTop = `${room + lacking}px`;
    }

    const ending = new AbortController();
    const options = { signal: ending.signal, passive: true, capture: true };
    document.body.addEventListener('pointermove', onMove, options);
    document.body.addEventListener('click', onClick, options);
    box.addEventListener('scroll', measure, options);
    window.addEventListener('resize', release, options);
    const changes = new MutationObserver(restore);
    changes.observe(box, { childList: true, subtree: true, characterData: true });
    return (): void => {
      ending.abort();
      changes.disconnect();
    };
  }, [ref]);
}
