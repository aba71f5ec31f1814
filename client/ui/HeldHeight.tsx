import type { ReactNode } from 'react';
import { isScrolledToRead } from './lists/LiveList.tsx';
import classes from './ui.module.css';

function holdWhileReadBelow(slot: HTMLDivElement): () => void {
  // The server's rows can be pointed at before any handler is there.
  let pointerY = document.querySelector('main tr:hover') ? Number.POSITIVE_INFINITY : 0;

  function update(event?: Event): void {
    if (event instanceof PointerEvent) pointerY = event.clientY;
    // The height that was held is for another width.
    if (event?.type === 'resize') slot.style.height = '';
    const { bottom, height } = slot.getBoundingClientRect();
    const focusY = document.querySelector('main :focus')?.getBoundingClientRect().top ?? 0;
    const isReading = isScrolledToRead() || Math.max(pointerY, focusY) > bottom;
    slot.style.height = isReading ? `${height}px` : '';
  }

  const listening = new AbortController();
  for (const type of ['pointermove', 'focusin', 'scroll', 'resize']) {
    window.addEventListener(type, update, { passive: true, signal: listening.signal });
  }
  update();
  return () => listening.abort();
}

/**
 * For what can grow or shrink above a list. While someone reads below it, it keeps its height, and
 * whatever arrives extends upwards, over the page's title.
 */
export function HeldHeight({ children }: { children: ReactNode }): ReactNode {
  return (
    <div ref={holdWhileReadBelow} className={classes.heldHeight}>
      <div>{children}</div>
    </div>
  );
}
