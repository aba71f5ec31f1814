import { BSON, type ClientSession, type Collection, type Document } from 'mongodb';
import { type Write, type Writes, writeToOne } from './writes.ts';

/** A cache key for a query. BSON, because JSON would serialize every regular expression as `{}`. */
export function keyOf(query: object): string {
  return Buffer.from(BSON.serialize(query, { ignoreUndefined: true })).toString('latin1');
}

/** The id that a filter asks for, if it asks for nothing else. */
function onlyIdIn({ id, ...others }: Document): unknown {
  return typeof id !== 'object' && Object.keys(others).length === 0 ? id : undefined;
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
  /** Lookups by id alone. Unlike other results, they outlast a write to another row. */
  readonly #byId = new Map<unknown, object[]>();
  readonly #deferred: Write[] = [];

  constructor(rows: Collection, session: ClientSession, toStored: (row: Document) => Document) {
    this.#toStored = toStored;
    this.#rows = rows;
    this.#session = session;
  }

  async read<Row extends object>(
    query: { filter: Document; limit?: number },
    ask: () => Promise<Row[]>,
  ): Promise<Row[]> {
    const isLookup = query.limit === 1 && Object.keys(query).length === 2;
    const id = isLookup ? onlyIdIn(query.filter) : undefined;
    const cache: Map<unknown, object[]> = id === undefined ? this.#results : this.#byId;
    const key = id ?? keyOf(query);
    let rows = cache.get(key) as Row[] | undefined;
    if (!rows) {
      if (id === undefined || this.#defersWriteTo(id)) await this.flush();
      rows = await ask();
      cache.set(key, rows);
    }
    return [...rows];
  }

  #defersWriteTo(id: unknown): boolean {
    return this.#deferred.some(
      (write) => (write.name === 'insertOne' ? write.document : write.replacement).id === id,
    );
  }

  /** Those of these ids whose lookup would have to ask the database. */
  unknownAmong(ids: readonly unknown[]): unknown[] {
    return ids.filter((id) => !this.#byId.has(id));
  }

  /** Answers the lookups of these ids from here on. `rows` are all that have one of them. */
  remember(ids: readonly unknown[], rows: readonly Document[]): void {
    for (const id of ids) this.#byId.set(id, []);
    for (const row of rows) this.#byId.set(row.id, [row]);
  }

  insert(rows: readonly Document[]): void {
    this.#results.clear();
    for (const row of rows)
      this.#deferred.push({ name: 'insertOne', document: this.#toStored(row) });
    // Reactions often look up the row that was just inserted.
    this.remember([], rows);
  }

  /** If a lookup by `filter` was cached, it returns the new row from here on. */
  replace(filter: Document, row: Document): void {
    const key = keyOf({ filter, limit: 1 });
    const wasFound = this.#results.get(key)?.length === 1;
    this.#results.clear();
    if (wasFound) this.#results.set(key, [row]);
    if (this.#byId.get(row.id)?.length === 1 && onlyIdIn(filter) === row.id)
      this.remember([], [row]);
    else this.#byId.delete(row.id);
    this.#deferred.push({ name: 'replaceOne', filter, replacement: this.#toStored(row) });
  }

  /** Before a write that cannot wait, forgets what its filter may reach and sends the deferred ones. */
  flushBeforeWrite({ id }: Document): Promise<void> {
    this.#results.clear();
    const reachesOneId = typeof id === 'number' || typeof id === 'string';
    if (reachesOneId) this.#byId.delete(id);
    else this.#byId.clear();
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
