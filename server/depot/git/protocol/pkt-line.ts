import type { ByteReader } from '../byte-reader.ts';

const FLUSH = '0000';
const NEWLINE = 0x0a;

const HEADER_BYTES = 4;
const HEADER = /^(?!0003)[\da-f]{4}$/i;

/** A line behind its length, which is four hexadecimal digits that count themselves. */
export function packet(...parts: (string | Buffer)[]): Buffer {
  const line = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const length = (line.length + HEADER_BYTES).toString(16).padStart(HEADER_BYTES, '0');
  return Buffer.concat([Buffer.from(length), line]);
}

/** Packets, and the flush that ends them. */
export function section(...packets: Buffer[]): Buffer {
  return Buffer.concat([...packets, Buffer.from(FLUSH)]);
}

/** The lines up to the next flush, or null if the stream ends first. */
export async function readSection(reader: ByteReader): Promise<Buffer[] | null> {
  const lines: Buffer[] = [];
  for (;;) {
    const header = (await reader.take(HEADER_BYTES))?.toString();
    if (header === FLUSH) return lines;
    const line = header && (await reader.take(Number.parseInt(header, 16) - HEADER_BYTES));
    if (!line) return null;
    lines.push(line.at(-1) === NEWLINE ? line.subarray(0, -1) : line);
  }
}

/** A line without its length, or the length alone of a flush (0), delimiter (1) or end (2). */
export type Packet = Buffer | number;

/** Splits a whole message. Null if it is not made of packets. */
export function splitPackets(message: Buffer): Packet[] | null {
  const packets: Packet[] = [];
  for (let start = 0; start < message.length; ) {
    const header = message.toString('latin1', start, start + HEADER_BYTES);
    const length = Number.parseInt(header, 16);
    if (!HEADER.test(header) || start + length > message.length) return null;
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
