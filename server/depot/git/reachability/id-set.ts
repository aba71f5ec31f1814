/** 4,096 buckets keep a search short up to tens of millions of ids. */
const BUCKET_DIGITS = 3;

interface Bucket {
  bytes: Buffer;
  used: number;
}

/** A set of object ids, packed as bytes. A `Set` of strings takes four times the memory. */
export class IdSet {
  readonly #buckets = new Map<number, Bucket>();

  static #keyOf(id: string): number {
    return Number.parseInt(id.slice(0, BUCKET_DIGITS), 16);
  }

  has(id: string): boolean {
    const bucket = this.#buckets.get(IdSet.#keyOf(id));
    return bucket?.bytes.subarray(0, bucket.used).includes(id, 0, 'hex') ?? false;
  }

  add(id: string): void {
    if (this.has(id)) return;
    const key = IdSet.#keyOf(id);
    const bucket = this.#buckets.get(key) ?? { bytes: Buffer.alloc(0), used: 0 };
    const needed = bucket.used + id.length / 2;
    if (needed > bucket.bytes.length) {
      const grown = Buffer.alloc(Math.ceil(needed * 1.5));
      bucket.bytes.copy(grown);
      bucket.bytes = grown;
    }
    bucket.used += bucket.bytes.write(id, bucket.used, 'hex');
    this.#buckets.set(key, bucket);
  }
}
