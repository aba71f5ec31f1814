import { LRUCache } from 'lru-cache';
import { KeyedMutex } from './keyed-mutex.ts';

interface Entry<Value> {
  revision: string;
  value: Value;
}

interface Limits<Value> {
  /** The most that all entries may weigh together. */
  maxSize: number;
  /** Each weighs 1 unless this says otherwise. */
  sizeOf?: (value: NonNullable<Value>, key: string) => number;
  ttlMs?: number;
}

/**
 * The server's cache for whatever can change. Nothing is ever purged from it: a writer changes a
 * revision in MongoDB along with the data, and an entry answers only for the revision that it was
 * loaded under. So it is right in every process, provided that the caller reads the revision
 * before it calls `get`.
 */
export class RevisionedCache<Value> {
  readonly #entries: LRUCache<string, Entry<NonNullable<Value>>>;
  readonly #loading = new KeyedMutex();

  constructor({ maxSize, sizeOf = () => 1, ttlMs }: Limits<Value>) {
    this.#entries = new LRUCache({
      maxSize,
      sizeCalculation: ({ value }, key) => sizeOf(value, key),
      ttl: ttlMs,
    });
  }

  /** `load` is given the outdated value, if there is one. A null result is not cached. */
  async get<Found extends Value>(
    key: string,
    revision: string,
    load: (outdated?: Found) => Promise<Found>,
  ): Promise<Found> {
    const cached = this.#entries.get(key);
    if (cached?.revision === revision) return cached.value as Found;

    // After a change many callers miss at once. The first loads, and the others find its entry.
    return this.#loading.run(key, async () => {
      const entry = this.#entries.get(key);
      if (entry?.revision === revision) return entry.value as Found;
      const value = await load(entry?.value as Found | undefined);
      if (value !== null && value !== undefined) this.#entries.set(key, { revision, value });
      return value;
    });
  }
}
