interface Row {
  id: number;
  revision: number;
}

type Order<Item> = (a: Item, b: Item) => number;

/** The newest copy of each row, by id. A page and an event can arrive in either order. */
export function newestCopies<Item extends Row>(copies: readonly Item[]): Map<number, Item> {
  const newest = new Map<number, Item>();
  for (const copy of copies) {
    if (copy.revision >= (newest.get(copy.id)?.revision ?? 0)) newest.set(copy.id, copy);
  }
  return newest;
}

/**
 * The rows of a list that is being read: those on screen stay as they are, and only rows that
 * sort below them all may join. It is `held` itself if none does.
 */
export function extendHeld<Item extends Row>(
  held: readonly Item[],
  rows: readonly Item[],
  order: Order<Item>,
): readonly Item[] {
  const last = held.at(-1);
  const ids = new Set(held.map(({ id }) => id));
  const below = rows.filter((row) => !ids.has(row.id) && (!last || order(last, row) < 0));
  return below.length > 0 ? [...held, ...below] : held;
}
