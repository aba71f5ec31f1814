import type { ByteReader } from '../byte-reader.ts';

const FLUSH = '0000';
const NEWLINE = 0x0a;

const HEADER_BYTES = 4;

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
