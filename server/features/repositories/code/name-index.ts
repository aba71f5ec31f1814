import type { IndexEntry } from '../../../syntax/index.ts';

/** It stands for some 5 GB of text. Past it, the index starts again with what is asked for. */
const MAX_BYTES = 256 * 1024 * 1024;
const PAGE_BYTES = 1024 * 1024;
/** What a `Map` takes for a number's key and value. */
const SLOT_BYTES = 56;

/** An entry has 6 bytes of its content's id, 3 for its length, 1 for its flag, and its filter. */
const [LENGTH_AT, FLAG_AT, FILTER_AT] = [6, 9, 10];
/** The hex digits of an id that fit in a number beside a language, and those that fit the entry. */
const [KEY_DIGITS, CHECK_DIGITS] = [12, 12];
const LANGUAGES = 32;

export interface IndexKey {
  /** Of the content. */
  id: string;
  /** The same content has other definitions in another language. */
  language: number;
}

function slotOf({ id, language }: IndexKey): number {
  return Number.parseInt(id.slice(0, KEY_DIGITS), 16) * LANGUAGES + language;
}

function checkOf({ id }: IndexKey): number {
  return Number.parseInt(id.slice(KEY_DIGITS, KEY_DIGITS + CHECK_DIGITS), 16);
}

/**
 * Each content's filter of names. They are packed into pages, since an object and a string for each
 * would be larger than the filters.
 */
export class NameIndex {
  readonly #offsets = new Map<number, number>();
  #pages: Buffer[] = [];
  #end = 0;

  get bytes(): number {
    return this.#end + this.#offsets.size * SLOT_BYTES;
  }

  get(key: IndexKey): IndexEntry | undefined {
    const offset = this.#offsets.get(slotOf(key));
    if (offset === undefined) return undefined;
    const page = this.#pages[Math.floor(offset / PAGE_BYTES)];
    const start = offset % PAGE_BYTES;
    if (page?.readUIntLE(start, LENGTH_AT) !== checkOf(key)) return undefined;
    const length = page.readUIntLE(start + LENGTH_AT, FLAG_AT - LENGTH_AT);
    const filter = new Uint8Array(page.buffer, start + FILTER_AT, length);
    return { filter, isUnparsable: page[start + FLAG_AT] === 1 };
  }

  set(key: IndexKey, { filter, isUnparsable }: IndexEntry): void {
    if (this.bytes > MAX_BYTES) {
      this.#offsets.clear();
      [this.#pages, this.#end] = [[], 0];
    }
    const size = FILTER_AT + filter.length;
    if (this.#end + size > this.#pages.length * PAGE_BYTES) {
      this.#end = this.#pages.length * PAGE_BYTES;
      this.#pages.push(Buffer.allocUnsafeSlow(PAGE_BYTES));
    }
    const page = this.#pages.at(-1) as Buffer;
    const start = this.#end % PAGE_BYTES;
    page.writeUIntLE(checkOf(key), start, LENGTH_AT);
    page.writeUIntLE(filter.length, start + LENGTH_AT, FLAG_AT - LENGTH_AT);
    page[start + FLAG_AT] = Number(isUnparsable);
    page.set(filter, start + FILTER_AT);
    this.#offsets.set(slotOf(key), this.#end);
    this.#end += size;
  }
}
