import type { Tables } from '../../../models/db/database.ts';
import { keyOf } from '../../../models/db/unit-of-work.ts';

function noteStrings(found: Set<string>, value: unknown): Set<string> {
  if (typeof value === 'string') found.add(value);
  else if (Array.isArray(value)) for (const inner of value) noteStrings(found, inner);
  else if (typeof value === 'object' && value !== null && !ArrayBuffer.isView(value)) {
    for (const [key, inner] of Object.entries(value)) noteStrings(found.add(key), inner);
  }
  return found;
}

/** One query and its answer. */
export class Read {
  readonly answer: Promise<unknown>;
  readonly #parts: unknown[];
  #strings: Set<string> | undefined;

  constructor(query: unknown[], answer: Promise<unknown>) {
    this.#parts = [query];
    this.answer = answer.then((rows) => {
      this.#parts.push(rows);
      this.#strings = undefined;
      return rows;
    });
  }

  /** Whether the user's id stands anywhere in the query or its answer. */
  names(user: string): boolean {
    this.#strings ??= noteStrings(new Set(), this.#parts);
    return this.#strings.has(user);
  }
}

/** The tables of one database snapshot. Nothing changes there, so an equal query is sent once. */
export class SharedReads {
  readonly #tables: Tables;
  readonly #reads = new Map<string, Read>();

  constructor(tables: Tables) {
    this.#tables = tables;
  }

  /** Each read through the result is added to `log`. */
  tables(log: Read[] = []): Tables {
    return new Proxy(this.#tables, { get: (_all, name: keyof Tables) => this.#table(name, log) });
  }

  #table(name: keyof Tables, log: Read[]): object {
    return new Proxy(this.#tables[name], {
      get: (table, method: string): unknown => {
        const member: unknown = Reflect.get(table, method);
        if (typeof member !== 'function') return member;
        return async (...query: unknown[]): Promise<unknown> => {
          const key = keyOf({ name, method, query });
          const read = this.#reads.get(key) ?? new Read(query, member.apply(table, query));
          this.#reads.set(key, read);
          log.push(read);
          const answer = await read.answer;
          // Rows are never changed in place, but a list may be sorted.
          return Array.isArray(answer) ? [...answer] : answer;
        };
      },
    });
  }
}
