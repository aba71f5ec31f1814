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
  // A stack's rows stand together, so the last on screen need not be the last in the order.
  const last = held.toSorted(order).at(-1);
  const ids = new Set(held.map(({ id }) => id));
  const below = rows.filter((row) => !ids.has(row.id) && (!last || order(last, row) < 0));
  return below.length > 0 ? [...held, ...below] : held;
}

interface Stacked {
  id: number;
  stack: { id: string; position: number } | null;
}

/** Gathers each stack, from the bottom up, at the place of its first row. */
export function withStacksTogether<Item extends Stacked>(rows: readonly Item[]): Item[] {
  const groups = new Map<string | number, Item[]>();
  for (const row of rows) {
    const key = row.stack?.id ?? row.id;
    groups.set(key, [...(groups.get(key) ?? []), row]);
  }
  const position = ({ stack }: Item): number => stack?.position ?? 0;
  return [...groups.values()].flatMap((group) =>
    group.sort((a, b) => position(a) - position(b) || a.id - b.id),
  );
}

/** Splits rows into runs: the neighbours that are in one stack, and each other row by itself. */
export function runsOf<Item extends Stacked>(rows: readonly Item[]): [Item, ...Item[]][] {
  const runs: [Item, ...Item[]][] = [];
  for (const row of rows) {
    const run = runs.at(-1);
    if (run && row.stack && row.stack.id === run[0].stack?.id) run.push(row);
    else runs.push([row]);
  }
  return runs;
}
