import { BSON, type ClientSession, type Collection, type Document } from 'mongodb';
import { type Write, type Writes, writeToOne } from './writes.ts';

/** A cache key for a query. BSON, because JSON would serialize every regular expression as `{}`. */
export function keyOf(query: object): string {
  return Buffer.from(BSON.serialize(query, { ignoreUndefined: true })).toString('latin1');
}

function keyOfOne(filter: object): string {
  return keyOf({ filter, limit: 1 });
}

/**
 * One transaction's cached reads and deferred writes for one collection. A transaction never sees
 * other writers, so a result stays valid until it writes itself. Nobody sees its writes before the
 * commit, so they can be sent as one batch.
 */
export class UnitOfWork {
  readonly #rows: Collection;
  readonly #session: ClientSession;
  readonly #toStored: (row: Document) => Document;
  readonly #results = new Map<string, object[]>();
  readonly #deferred: Write[] = [];

  constructor(rows: Collection, session: ClientSession, toStored: (row: Document) => Document) {
    this.#toStored = toStored;
    this.#rows = rows;
    this.#session = session;
  }

  async read<Row extends object>(query: object, ask: () => Promise<Row[]>): Promise<Row[]> {
    const key = keyOf(query);
    let rows = this.#results.get(key) as Row[] | undefined;
    if (!rows) {
      await this.flush();
      rows = await ask();
      this.#results.set(key, rows);
    }
    return [...rows];
  }

  insert(rows: readonly Document[]): void {
    this.#results.clear();
    for (const row of rows)
      this.#deferred.push({ name: 'insertOne', document: this.#toStored(row) });
    // Reactions often look up the row that was just inserted, so that lookup is cached.
    const newest = rows.at(-1);
    if (newest?.id !== undefined) this.#results.set(keyOfOne({ id: newest.id }), [newest]);
  }

  /** If a lookup by `filter` was cached, it returns the new row from here on. */
  replace(filter: Document, row: Document): void {
    const key = keyOfOne(filter);
    const wasFound = this.#results.get(key)?.length === 1;
    this.#results.clear();
    if (wasFound) this.#results.set(key, [row]);
    this.#deferred.push({ name: 'replaceOne', filter, replacement: this.#toStored(row) });
  }

  /** Clears the cached reads and sends the deferred writes, before a write that cannot wait. */
  flushBeforeWrite(): Promise<void> {
    this.#results.clear();
    return this.flush();
  }

  async flush(): Promise<void> {
    const waiting = this.takeDeferred();
    if (waiting) await writeToOne(this.#session, waiting);
  }

  takeDeferred(): Writes | null {
    return this.#deferred.length > 0
      ? { rows: this.#rows, writes: this.#deferred.splice(0) }
      : null;
  }
}
