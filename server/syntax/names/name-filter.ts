// A Bloom filter of the words that a file holds, and of those that it defines. It never misses one,
// and wrongly claims about one in 300.

const BITS_PER_KEY = 12;
const PROBES = 6;
const MIN_BYTES = 8;

/** Two hashes, from which every probe follows. */
export type Key = readonly [first: number, step: number];

function mixed(hash: number): number {
  const once = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

export function keyFor(role: 'word' | 'definition', word: string): Key {
  let hash = role === 'word' ? 0x811c9dc5 : 0x1b873593;
  for (let at = 0; at < word.length; at += 1)
    hash = Math.imul(hash ^ word.charCodeAt(at), 0x1000193);
  return [mixed(hash), mixed(hash + 1) | 1];
}

function bitOf([first, step]: Key, probe: number, bytes: number): number {
  return mixed(first + Math.imul(probe, step)) % (bytes * 8);
}

export function filterOf(keys: readonly Key[]): Uint8Array {
  const filter = new Uint8Array(Math.max(MIN_BYTES, Math.ceil((keys.length * BITS_PER_KEY) / 8)));
  for (const key of keys) {
    for (let probe = 0; probe < PROBES; probe += 1) {
      const bit = bitOf(key, probe, filter.length);
      filter[bit >>> 3] = (filter[bit >>> 3] ?? 0) | (1 << (bit & 7));
    }
  }
  return filter;
}

export function mayHold(filter: Uint8Array, key: Key): boolean {
  for (let probe = 0; probe < PROBES; probe += 1) {
    const bit = bitOf(key, probe, filter.length);
    if (((filter[bit >>> 3] ?? 0) & (1 << (bit & 7))) === 0) return false;
  }
  return true;
}
