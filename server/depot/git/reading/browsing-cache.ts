import { LRUCache } from 'lru-cache';

type Sized = ReadonlyMap<unknown, unknown> | readonly unknown[];

/**
 * Caches results by object id, so none goes stale. It is bounded by their total number of items.
 */
export class BrowsingCache<Value extends Sized> {
  readonly #values: LRUCache<string, Value, () => Promise<Value>>;

  constructor(maxItems: number) {
    this.#values = new LRUCache({
      maxSize: maxItems,
      sizeCalculation: (value) => ('size' in value ? value.size : value.length) + 1,
      fetchMethod: (_key, _stale, { context: compute }) => compute(),
      ignoreFetchAbort: true,
    });
  }

  /** Callers that ask at the same time share one computation. */
  obtain(key: string, compute: () => Promise<Value>): Promise<Value> {
    return this.#values.forceFetch(key, { context: compute });
  }

  peek(key: string): Value | undefined {
    return this.#values.peek(key);
  }

  set(key: string, value: Value): void {
    this.#values.set(key, value);
  }
}
