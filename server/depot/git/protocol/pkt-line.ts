import type { ByteReader } from '../byte-reader.ts';

const FLUSH = '0000';
const NEWLINE = 0x0a;

const HEADER_BYTES = 4;
const HEADER = /^(?!0003)[\da-f]{4}$/i;

/** A pkt-line: the content after its length, in four hexadecimal digits that count themselves. */
export function packet(...parts: (string | Buffer)[]): Buffer {
  const line = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const length = (line.length + HEADER_BYTES).toString(16).padStart(HEADER_BYTES, '0');
  return Buffer.concat([Buffer.from(length), line]);
}

/** Packets, and the flush that ends them. */
export function section(...packets: Buffer[]): Buffer {
  return Buffer.concat([...packets, Buffer.from(FLUSH)]);
}

/** The lines up to the next flush, or null if the stream ends, breaks or passes `max` first. */
export async function readSection(
  reader: ByteReader,
  max = { bytes: Infinity, packets: Infinity },
): Promise<Buffer[] | null> {
  const lines = (await readPackets(reader, max))?.slice(0, -1);
  if (!lines?.every((line) => typeof line !== 'number')) return null;
  return lines.map((line) => (line.at(-1) === NEWLINE ? line.subarray(0, -1) : line));
}

/** A line without its length, or the length alone of a flush (0), delimiter (1) or end (2). */
export type Packet = Buffer | number;

/** The packets up to a flush or the line `last`, with that. Null as for `readSection`. */
export async function readPackets(
  reader: ByteReader,
  max = { bytes: Infinity, packets: Infinity },
  last?: string,
): Promise<Packet[] | null> {
  const packets: Packet[] = [];
  for (let size = 0; size <= max.bytes && packets.length <= max.packets; ) {
    const header = String(await reader.take(HEADER_BYTES));
    if (!HEADER.test(header)) return null;
    const length = Number.parseInt(header, 16);
    const one = length < HEADER_BYTES ? length : await reader.take(length - HEADER_BYTES);
    if (one === null) return null;
    size += length;
    packets.push(one);
    if (one === 0 || (last !== undefined && lineOf(one) === last)) return packets;
  }
  return null;
}

/** Splits a whole message. Null if it is not made of packets, or of more than `max`. */
export function splitPackets(message: Buffer, max = Infinity): Packet[] | null {
  const packets: Packet[] = [];
  for (let start = 0; start < message.length; ) {
    const header = message.toString('latin1', start, start + HEADER_BYTES);
    const length = Number.parseInt(header, 16);
    if (!HEADER.test(header) || start + length > message.length || packets.length >= max)
      return null;
    packets.push(
      length < HEADER_BYTES ? length : message.subarray(start + HEADER_BYTES, start + length),
    );
    start += Math.max(length, HEADER_BYTES);
  }
  return packets;
}

export function joinPackets(packets: readonly Packet[]): Buffer {
  return Buffer.concat(
    packets.map((one) => (typeof one === 'number' ? Buffer.from(`000${one}`) : packet(one))),
  );
}

/** One character for each byte, so that a name which is not UTF-8 survives. */
export function lineOf(one: Packet): string {
  return typeof one === 'number' ? '' : one.toString('latin1').replace(/\n$/, '');
}
