// Scroll anchoring for the virtual list. Virtuoso has its own, but only just after scrolling up,
// by the change in its total height, and with sizes that it keeps by index. Once a file has loaded
// those belong to other rows. So its correction is taken back, and the rows' real places decide.
import type { RefObject } from 'react';
import type { VirtuosoHandle } from 'react-virtuoso';
import { anchorRow, elementOf } from './row-elements.ts';

/** A row, and how far below the top of the list it stands. Scrolling does not change that. */
interface Anchor {
  key: string;
  offset: number;
  /** The window has jumped to it, and it is not drawn yet. Its offset is an estimate. */
  isAwaited?: boolean;
}

/** Where Virtuoso will draw a row, from the top of the list. */
function estimateOffset(virtuoso: VirtuosoHandle | null, index: number): number {
  let offset = 0;
  virtuoso?.getState(({ ranges }) => {
    for (const { startIndex, endIndex, size } of ranges) {
      offset += size * Math.max(0, Math.min(endIndex + 1, index) - startIndex);
    }
  });
  return offset;
}

export class ScrollAnchor {
  readonly #list: RefObject<HTMLElement | null>;
  readonly #virtuoso: RefObject<VirtuosoHandle | null>;
  #anchor: Anchor | undefined;
  #isWatching = false;
  #isMeasuring = false;

  constructor(list: RefObject<HTMLElement | null>, virtuoso: RefObject<VirtuosoHandle | null>) {
    this.#list = list;
    this.#virtuoso = virtuoso;
  }

  /** Holds the top row in place until the result is called. */
  watch(): () => void {
    const ending = new AbortController();
    const changes = new MutationObserver(() => this.hold());
    // On iOS a scroll by script stops a flick, so Virtuoso shifts its rows by a margin instead.
    this.#isWatching = !CSS.supports('-webkit-touch-callout', 'none');
    if (this.#isWatching && this.#list.current) {
      const watched = { subtree: true, childList: true, attributeFilter: ['style'] };
      changes.observe(this.#list.current, watched);
      // Capturing, to see the rows before Virtuoso draws others.
      const options = { capture: true, passive: true, signal: ending.signal };
      window.addEventListener('scroll', () => this.hold(), options);
    }
    return () => {
      changes.disconnect();
      ending.abort();
    };
  }

  /** Scrolls by as much as the anchor has moved within the list, and chooses the next one. */
  hold(): void {
    const anchor = this.#anchor;
    const element = anchor && elementOf(this.#list.current, anchor.key);
    if (anchor && this.#isNearView(anchor)) {
      if (anchor.isAwaited && !element) return;
      const moved = element ? this.#offsetOf(element) - anchor.offset : 0;
      if (moved !== 0) window.scrollBy(0, moved);
    }
    const next = this.#isWatching ? anchorRow(this.#list.current) : undefined;
    this.#anchor = next && { key: next.dataset.row ?? '', offset: this.#offsetOf(next) };
  }

  /** The row that the window has jumped to and that is not drawn yet, with its place in the window. */
  awaited(): { key: string; top: number } | undefined {
    const anchor = this.#anchor;
    return anchor?.isAwaited
      ? { key: anchor.key, top: this.#listTop() + anchor.offset }
      : undefined;
  }

  /**
   * Brings a row that may not be drawn to `top` in the window. `scrollToIndex` would scroll to the
   * same index again after each measurement, though that is another row once a file has loaded.
   */
  jumpTo(key: string, index: number, top: number): void {
    const element = elementOf(this.#list.current, key);
    if (!element && !this.#isWatching) {
      this.#virtuoso.current?.scrollToIndex({ index, offset: -top });
      return;
    }
    const offset = element
      ? this.#offsetOf(element)
      : estimateOffset(this.#virtuoso.current, index);
    window.scrollBy(0, this.#listTop() + offset - top);
    this.#anchor = { key, offset, isAwaited: !element };
  }

  /** Virtuoso's `itemSize`. It corrects the scroll position right after its last call of this. */
  readonly measure = (item: HTMLElement): number => {
    if (this.#isWatching && !this.#isMeasuring) {
      this.#isMeasuring = true;
      // A row can also grow without a mutation, as when its picture loads.
      this.hold();
      const { scrollX, scrollY } = window;
      queueMicrotask(() => {
        this.#isMeasuring = false;
        if (window.scrollY !== scrollY) window.scrollTo(scrollX, scrollY);
      });
    }
    return Math.round(item.getBoundingClientRect().height);
  };

  #listTop(): number {
    return this.#list.current?.getBoundingClientRect().top ?? 0;
  }

  #offsetOf(element: HTMLElement): number {
    return element.getBoundingClientRect().top - this.#listTop();
  }

  /** False once the reader has scrolled more than a screen away from it. */
  #isNearView({ key, offset }: Anchor): boolean {
    const top = this.#listTop() + offset;
    const height = elementOf(this.#list.current, key)?.offsetHeight ?? 0;
    return top + height > -window.innerHeight && top < 2 * window.innerHeight;
  }
}
