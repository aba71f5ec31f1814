import type { ByteReader } from './byte-reader.ts';

/** Ends a section of Git's wire protocol. */
export const FLUSH = '0000';

const HEADER_BYTES = 4;

/** A line behind its length, which is four hexadecimal digits that count themselves. */
export function packet(line: string): string {
  const length = Buffer.byteLength(line) + HEADER_BYTES;
  return length.toString(16).padStart(HEADER_BYTES, '0') + line;
}

/** The lines up to the next flush, or null if the stream ends first. */
export async function readSection(reader: ByteReader): Promise<string[] | null> {
  const lines: string[] = [];
  for (;;) {
    const header = (await reader.take(HEADER_BYTES))?.toString();
    if (header === FLUSH) return lines;
    const line = header && (await reader.take(Number.parseInt(header, 16) - HEADER_BYTES));
    if (!line) return null;
    lines.push(line.toString().replace(/\n$/, ''));
  }
}
