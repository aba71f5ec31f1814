import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import type { Origin } from './pages.ts';
import { holds, type Point } from './pointing.ts';

const REST_MS = 400;
/** Time to cross from a name to its card. */
const LEAVE_MS = 200;

/** A name, or a line's number. */
export type Pointed = Origin & { box: DOMRect; isTapped?: boolean } & (
    | { name: string }
    | { line: number }
  );

export type Locate = (target: Element, point: Point) => Pointed | null;

/**
 * What the pointer rests on or a finger has tapped, by one set of listeners for all lines. A click
 * with Ctrl or ⌘ is passed to `onChoose`.
 */
export function usePointed(
  root: RefObject<HTMLElement | null>,
  locate: Locate,
  onChoose: (pointed: Pointed) => void,
): [pointed: Pointed | null, dismiss: () => void] {
  const [pointed, setPointed] = useState<Pointed | null>(null);
  const find = useEffectEvent((event: MouseEvent) => {
    const { target } = event;
    const isInside = target instanceof Element && root.current?.contains(target);
    return isInside ? locate(target, event) : null;
  });
  const isStillOn = useEffectEvent((point: Point) => pointed !== null && holds(pointed.box, point));
  const choose = useEffectEvent(onChoose);

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let isTouch = false;
    const isOnCard = ({ target }: Event): boolean =>
      target instanceof Element && target.closest('[data-code-card]') !== null;

    function dismiss(event: Event): void {
      if (isOnCard(event)) return;
      clearTimeout(timer);
      setPointed(null);
    }

    function onMove(event: PointerEvent): void {
      if (event.pointerType === 'touch') return;
      clearTimeout(timer);
      if (event.buttons !== 0 || isOnCard(event) || isStillOn(event)) return;
      timer = setTimeout(() => {
        setPointed(null);
        timer = setTimeout(() => setPointed(find(event)), REST_MS - LEAVE_MS);
      }, LEAVE_MS);
    }

    function onDown(event: PointerEvent): void {
      isTouch = event.pointerType === 'touch';
      dismiss(event);
    }

    function onClick(event: MouseEvent): void {
      const isChoice = event.ctrlKey || event.metaKey;
      const found = isChoice || isTouch ? find(event) : null;
      if (found && isChoice) choose(found);
      else if (found) setPointed({ ...found, isTapped: true });
    }

    const ending = new AbortController();
    const options = { signal: ending.signal, capture: true, passive: true };
    document.addEventListener('pointermove', onMove, options);
    document.addEventListener('pointerdown', onDown, options);
    document.addEventListener('click', onClick, options);
    for (const type of ['scroll', 'wheel', 'keydown'])
      document.addEventListener(type, dismiss, options);
    return (): void => {
      ending.abort();
      clearTimeout(timer);
    };
  }, []);

  return [pointed, () => setPointed(null)];
}
