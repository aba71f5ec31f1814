import { type ComponentProps, useCallback, useEffect, useState } from 'react';
import type { ReviewSummary } from '../../../../../models/contracts/reviews/reviews.ts';
import { useVisitState } from '../../../../ui/hooks/use-visit.ts';
import { isScrolledToRead, onScroll } from '../../../../ui/lists/LiveList.tsx';
import { extendHeld } from '../order.ts';

/** A page with several tables says which one a row is in. */
type Row = ReviewSummary & { section?: string };

/** Why a row is shown only to keep the others in place. The viewer may have lost an `unknown` one. */
export type Absence = 'left' | 'unknown';

interface Live<Item> {
  /** The list as it would be drawn afresh. It must keep its identity while nothing changes. */
  rows: readonly Item[];
  /** The newest copy of each review that the viewer is known to see, in the list or not. */
  known: ReadonlyMap<number, Item>;
  /** Lets rows that sort below all others join at once, as those of the next page do. */
  order?(a: Item, b: Item): number;
  isSelecting?: boolean;
}

interface HeldRows<Item> {
  shown: Item[];
  /** How many rows would move the others if they were shown now. */
  waiting: number;
  absenceOf(row: Item): Absence | undefined;
  catchUp(): void;
  /** For the element around the rows. */
  area: ComponentProps<'div'>;
}

/** Whether the page is scrolled down, or the pointer or the focus is in the area. */
function useIsReading(): [boolean, ComponentProps<'div'>] {
  const [isScrolled, setScrolled] = useVisitState('isScrolled', false);
  const [isPointed, setPointed] = useState(false);
  const [isFocused, setFocused] = useState(false);
  useEffect(() => onScroll(() => setScrolled(isScrolledToRead())), [setScrolled]);
  // The server's rows can be pointed at or focused before any handler is there.
  const ref = useCallback((element: HTMLDivElement | null) => {
    if (element?.matches(':hover')) setPointed(true);
    if (element?.contains(document.activeElement)) setFocused(true);
  }, []);
  const area: ComponentProps<'div'> = {
    ref,
    onPointerEnter: () => setPointed(true),
    onPointerLeave: () => setPointed(false),
    onFocus: () => setFocused(true),
    // The active element stays when the whole window loses the focus.
    onBlur: ({ currentTarget, relatedTarget }) =>
      setFocused(currentTarget.contains(relatedTarget ?? document.activeElement)),
  };
  return [isScrolled || isPointed || isFocused, area];
}

/** A held row stays in its section and its stack, since their headings take room. */
function inPlace<Item extends Row>(held: Item, newest = held): Item {
  const { stack, section } = held;
  const isSame = newest.stack?.id === stack?.id && newest.section === section;
  return isSame ? newest : { ...newest, stack, section };
}

function placeOf({ section, id }: Row): string {
  return `${section} ${id}`;
}

/**
 * Keeps rows where they are while the reader is at them. Their contents stay live. The component
 * must have `useVisit()` as its key.
 */
export function useHeldRows<Item extends Row>(live: Live<Item>): HeldRows<Item> {
  const { rows, known, order, isSelecting } = live;
  const [isReading, area] = useIsReading();
  const [held, setHeld] = useVisitState('held', rows);
  const isHolding = (isReading || isSelecting) && held.length > 0;
  const kept = isHolding && order ? extendHeld(held, rows, order) : held;
  const placed = isHolding ? kept : rows;
  if (placed !== held) setHeld(placed);

  const current = new Set(rows.map(placeOf));
  return {
    shown: placed.map((row) => inPlace(row, known.get(row.id))),
    waiting: rows.length - placed.filter((row) => current.has(placeOf(row))).length,
    absenceOf(row): Absence | undefined {
      if (!known.has(row.id)) return 'unknown';
      return current.has(placeOf(row)) ? undefined : 'left';
    },
    catchUp: () => setHeld(rows),
    area,
  };
}
