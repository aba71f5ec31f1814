/** Reads a stream in the pieces that a protocol needs, whatever the chunks it arrives in. */
export class ByteReader {
  readonly #chunks: AsyncIterator<Buffer>;
  #rest: Buffer = Buffer.alloc(0);

  constructor(source: AsyncIterable<Buffer>) {
    this.#chunks = source[Symbol.asyncIterator]();
  }

  async #refill(): Promise<boolean> {
    const next = await this.#chunks.next();
    this.#rest = next.done ? Buffer.alloc(0) : next.value;
    return !next.done;
  }

  /** Exactly `length` bytes, or null if the stream ends first. */
  async take(length: number): Promise<Buffer | null> {
    const parts: Buffer[] = [];
    let missing = length;
    while (this.#rest.length < missing) {
      parts.push(this.#rest);
      missing -= this.#rest.length;
      if (!(await this.#refill())) return null;
    }
    parts.push(this.#rest.subarray(0, missing));
    this.#rest = this.#rest.subarray(missing);
    return Buffer.concat(parts);
  }

  /** The bytes before the next `terminator`, or null if the stream ends first. */
  async bytesUntil(terminator: number): Promise<Buffer | null> {
    const parts: Buffer[] = [];
    while (!this.#rest.includes(terminator)) {
      parts.push(this.#rest);
      if (!(await this.#refill())) return null;
    }
    const end = this.#rest.indexOf(terminator);
    parts.push(this.#rest.subarray(0, end));
    this.#rest = this.#rest.subarray(end + 1);
    return Buffer.concat(parts);
  }

  async textUntil(terminator: number): Promise<string | null> {
    return (await this.bytesUntil(terminator))?.toString() ?? null;
  }

  /** All that has not been read yet. */
  async *remainder(): AsyncGenerator<Buffer> {
    do yield this.#rest;
    while (await this.#refill());
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }
}
