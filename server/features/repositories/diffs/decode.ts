import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import type { Content, Encoding } from '../../../../models/contracts/repositories/diffs.ts';

const BOMS: [Encoding, Buffer][] = [
  ['UTF-8', Buffer.of(0xef, 0xbb, 0xbf)],
  ['UTF-16LE', Buffer.of(0xff, 0xfe)],
  ['UTF-16BE', Buffer.of(0xfe, 0xff)],
];

/** As far as Git looks for a NUL to call a file binary. */
const BINARY_SAMPLE = 8000;

/** Latin-1 text is often valid Shift-JIS too, but then gives rare kanji and hardly any kana. */
const MIN_KANA_SHARE = 0.1;

function asJapanese(bytes: Buffer): string | null {
  const text = iconv.decode(bytes, 'shift_jis');
  if (text.includes('\uFFFD')) return null;
  const foreign = text.replace(/\p{ASCII}+/gu, '');
  const kana = foreign.replace(/[^\u3041-\u30FF]+/g, '');
  return kana.length >= foreign.length * MIN_KANA_SHARE ? text : null;
}

function guess(bytes: Buffer): { encoding: Encoding; text: string } {
  if (isUtf8(bytes)) return { encoding: 'UTF-8', text: bytes.toString() };
  const japanese = asJapanese(bytes);
  if (japanese !== null) return { encoding: 'Shift-JIS', text: japanese };
  return { encoding: 'Latin-1', text: iconv.decode(bytes, 'windows-1252') };
}

/** Reads bytes as text, judging the whole of them: a BOM, then UTF-8, Shift-JIS, Latin-1. */
export function decode(bytes: Buffer): Content {
  const size = bytes.length;
  const [marked] = BOMS.find(([, bom]) => bytes.subarray(0, bom.length).equals(bom)) ?? [];
  if (marked) {
    const text = iconv.decode(bytes, marked);
    if (text.slice(0, BINARY_SAMPLE).includes('\0')) return { format: 'binary', size };
    return { format: 'text', size, encoding: marked, bom: true, text };
  }
  if (bytes.subarray(0, BINARY_SAMPLE).includes(0)) return { format: 'binary', size };
  return { format: 'text', size, bom: false, ...guess(bytes) };
}
