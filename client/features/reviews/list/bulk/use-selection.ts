import { type Dispatch, type SetStateAction, useCallback, useEffect, useRef } from 'react';

export interface Selection {
  has(id: number): boolean;
  /** With `extend`, the rows since the one that was toggled last follow it. */
  toggle(id: number, extend?: boolean): void;
  set(ids: readonly number[], isSelected: boolean): void;
}

function withRows(
  selected: ReadonlySet<number>,
  ids: readonly number[],
  isSelected: boolean,
): Set<number> {
  return new Set(
    isSelected ? [...selected, ...ids] : [...selected].filter((id) => !ids.includes(id)),
  );
}

/** Ticks a list's rows. `shown` has their ids in the order on screen. */
export function useSelection(
  shown: readonly number[],
  selected: ReadonlySet<number>,
  setSelected: Dispatch<SetStateAction<ReadonlySet<number>>>,
): Selection {
  const order = useRef(shown);
  const anchor = useRef(0);
  useEffect(() => {
    order.current = shown;
  });
  // A row that has left and comes back must not be acted on unasked.
  const kept = shown.filter((id) => selected.has(id));
  if (kept.length < selected.size) setSelected(new Set(kept));

  // It keeps its identity, so that ticking one row renders no other.
  const toggle = useCallback(
    (id: number, extend = false) => {
      const [from, to] = [order.current.indexOf(anchor.current), order.current.indexOf(id)];
      const isRange = extend && from >= 0;
      const ids = isRange ? order.current.slice(Math.min(from, to), Math.max(from, to) + 1) : [id];
      anchor.current = id;
      setSelected((before) => withRows(before, ids, !before.has(id)));
    },
    [setSelected],
  );

  return {
    has: (id) => selected.has(id),
    toggle,
    set: (ids, isSelected) => setSelected((before) => withRows(before, ids, isSelected)),
  };
}
