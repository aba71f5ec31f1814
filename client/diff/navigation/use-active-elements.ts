import { type RefObject, useCallback, useEffect, useRef } from 'react';

/**
 * Returns a way to ask what in the list has the reader's attention, best guess first: the box they
 * type in, then what they point at or have the cursor on, whichever they moved last.
 */
export function useActiveElements(list: RefObject<HTMLElement | null>): () => Element[] {
  const usesKeys = useRef(false);
  useEffect(() => {
    const ending = new AbortController();
    const options = { signal: ending.signal, passive: true, capture: true };
    function note({ type }: Event): void {
      usesKeys.current = type === 'keydown';
    }
    for (const type of ['keydown', 'pointermove', 'wheel']) {
      window.addEventListener(type, note, options);
    }
    return (): void => ending.abort();
  }, []);

  return useCallback(() => {
    const states = usesKeys.current ? [':focus-within', ':hover'] : [':hover', ':focus-within'];
    const selectors = states.flatMap((state) => [`article${state}`, `[data-row]${state}`]);
    return ['textarea:focus', ...selectors].flatMap(
      (selector) => list.current?.querySelector(selector) ?? [],
    );
  }, [list]);
}
