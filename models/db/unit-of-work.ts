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
  readonly #answers = new Map<string, object[]>();
  readonly #waiting: Write[] = [];

  constructor(rows: Collection, session: ClientSession, toStored: (row: Document) => Document) {
    this.#toStored = toStored;
    this.#rows = rows;
    this.#session = session;
  }

  async read<Row extends object>(query: object, ask: () => Promise<Row[]>): Promise<Row[]> {
    const key = keyOf(query);
    let rows = this.#answers.get(key) as Row[] | undefined;
    if (!rows) {
      await this.flush();
      rows = await ask();
      this.#answers.set(key, rows);
    }
    return [...rows];
  }

  insert(rows: readonly Document[]): void {
    this.#answers.clear();
    for (const row of rows)
      this.#waiting.push({ name: 'insertOne', document: this.#toStored(row) });
    // Reactions often look up the row that was just inserted, so that lookup is cached.
    const newest = rows.at(-1);
    if (newest?.id !== undefined) this.#answers.set(keyOfOne({ id: newest.id }), [newest]);
  }

  /** If a lookup by `filter` was cached, it returns the new row from here on. */
  replace(filter: Document, row: Document): void {
    const key = keyOfOne(filter);
    const wasFound = this.#answers.get(key)?.length === 1;
    this.#answers.clear();
    if (wasFound) this.#answers.set(key, [row]);
    this.#waiting.push({ name: 'replaceOne', filter, replacement: this.#toStored(row) });
  }

  /** Clears the cached reads and sends the deferred writes, before a write that cannot wait. */
  makeWay(): Promise<void> {
    this.#answers.clear();
    return this.flush();
  }

  async flush(): Promise<void> {
    const waiting = this.takeWaiting();
    if (waiting) await writeToOne(this.#session, waiting);
  }

  takeWaiting(): Writes | null {
    return this.#waiting.length > 0 ? { rows: this.#rows, writes: this.#waiting.splice(0) } : null;
  }
}
