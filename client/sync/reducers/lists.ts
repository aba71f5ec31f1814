type Order<Item> = (a: Item, b: Item) => number;

export const oldestFirst: Order<{ id: number }> = (a, b) => a.id - b.id;
export const newestFirst: Order<{ id: number }> = (a, b) => b.id - a.id;
export const byName: Order<{ name: string }> = (a, b) =>
  Number(a.name > b.name) - Number(a.name < b.name);

/** Events come in commit order, which is not the order of ids, so each item is sorted in. */
export function upsert<Item>(items: readonly Item[], item: Item, order: Order<Item>): Item[] {
  return [...items.filter((other) => order(other, item) !== 0), item].sort(order);
}
