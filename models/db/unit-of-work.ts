import { BSON, type ClientSession, type Collection, type Document } from 'mongodb';
import { type Write, type Writes, writeToOne } from './writes.ts';

/** Tells queries apart. JSON would take all regular expressions for the same one. */
export function keyOf(query: object): string {
  return Buffer.from(BSON.serialize(query, { ignoreUndefined: true })).toString('latin1');
}

function keyOfOne(filter: object): string {
  return keyOf({ filter, limit: 1 });
}

/**
 * What one transaction has read from a collection, and has yet to write to it. Nobody else's write
 * shows inside a transaction, so an answer holds until the transaction itself writes. Nobody sees
 * its writes before it commits, so they can wait, and go together.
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
    // What follows from a new row often looks it up.
    const newest = rows.at(-1);
    if (newest?.id !== undefined) this.#answers.set(keyOfOne({ id: newest.id }), [newest]);
  }

  /** If `filter` has found the old row, it now finds the new. */
  replace(filter: Document, row: Document): void {
    const key = keyOfOne(filter);
    const wasFound = this.#answers.get(key)?.length === 1;
    this.#answers.clear();
    if (wasFound) this.#answers.set(key, [row]);
    this.#waiting.push({ name: 'replaceOne', filter, replacement: this.#toStored(row) });
  }

  /** Before a write that cannot wait, because its result is needed. */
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
