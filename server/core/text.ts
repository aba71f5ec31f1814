// Turns bytes into text and back: files, request bodies and settings.
import { isUtf8 } from 'node:buffer';
import chardet from 'chardet';
import iconv from 'iconv-lite';
import type { Content, Encoding, TextContent } from '../../models/contracts/repositories/diffs.ts';

/** How a text is stored. */
type Format = Pick<TextContent, 'encoding' | 'bom'>;

const BOM = '\uFEFF';
const UNICODE: readonly Encoding[] = ['UTF-8', 'UTF-16LE', 'UTF-16BE'];

/** By chardet's names. It also knows Turkish and Baltic, but takes short Western texts for them. */
const CODE_PAGES: Partial<Record<string, Encoding>> = {
  'ISO-8859-1': 'Latin-1',
  'windows-1252': 'Latin-1',
  'ISO-8859-2': 'ISO-8859-2',
  'windows-1250': 'Windows-1250',
  'windows-1251': 'Windows-1251',
  'KOI8-R': 'KOI8-R',
  'ISO-8859-7': 'ISO-8859-7',
  'windows-1253': 'Windows-1253',
  Shift_JIS: 'Shift-JIS',
  'EUC-JP': 'EUC-JP',
  'EUC-KR': 'EUC-KR',
  GB18030: 'GB18030',
  Big5: 'Big5',
};

/** chardet gives this confidence to any code page in which the bytes are merely valid. */
const NO_EVIDENCE = 10;
const SAMPLE_BYTES = 4096;
/** How much of a long line is sampled before its first byte that is not ASCII. */
const LEAD_IN = 100;
const NOT_ASCII = /[\x80-\xff]/;

/** As far as Git looks for a NUL to call a file binary. */
const BINARY_SAMPLE = 8000;

/** The name that iconv-lite and browsers know an encoding by. */
export function charsetOf(encoding: Encoding): string {
  if (encoding === 'Latin-1') return 'windows-1252';
  return encoding === 'Shift-JIS' ? 'shift_jis' : encoding.toLowerCase();
}

/**
 * The lines that are not plain ASCII, cut or repeated to a fixed size. Given a whole source file,
 * chardet takes the code for English, and needs half a second for each megabyte.
 */
function sampleOf(bytes: Buffer): Buffer {
  const lines = bytes.toString('latin1').split('\n');
  const telling = lines
    .filter((line) => NOT_ASCII.test(line) && line.trim().length > 1)
    .map((line) => line.slice(Math.max(0, line.search(NOT_ASCII) - LEAD_IN)));
  return Buffer.alloc(SAMPLE_BYTES, `${telling.join('\n')}\n`, 'latin1');
}

function codePageOf(bytes: Buffer): Encoding {
  const matches = chardet.analyse(sampleOf(bytes));
  const likely = matches.filter(({ confidence }) => confidence > NO_EVIDENCE);
  return likely.map(({ name }) => CODE_PAGES[name]).find(Boolean) ?? 'Latin-1';
}

function encodingByBom(bytes: Buffer): Encoding | undefined {
  const start = bytes.subarray(0, 3);
  return UNICODE.find((one) => iconv.decode(start, one, { stripBOM: false }).startsWith(BOM));
}

function formatOf(bytes: Buffer): Format {
  const marked = encodingByBom(bytes);
  if (marked) return { encoding: marked, bom: true };
  return { encoding: isUtf8(bytes) ? 'UTF-8' : codePageOf(bytes), bom: false };
}

function isBinary(bytes: Buffer): boolean {
  const sample = bytes.subarray(0, BINARY_SAMPLE);
  return iconv.decode(sample, encodingByBom(bytes) ?? 'latin1').includes('\0');
}

/** Whether each LF byte ends a line of text. It does not in UTF-16, and a lone BOM is no line. */
export function hasByteLines(bytes: Buffer): boolean {
  const marked = encodingByBom(bytes);
  if (isBinary(bytes) || marked?.includes('16')) return false;
  return bytes.length > (marked ? Buffer.byteLength(BOM) : 0);
}

/** A BOM decides, then valid UTF-8, then chardet. `known` is how these bytes were read before. */
export function decodeFile(bytes: Buffer, known?: Format): Content {
  const size = bytes.length;
  if (isBinary(bytes)) return { format: 'binary', size };
  const { encoding, bom } = known ?? formatOf(bytes);
  return { format: 'text', size, encoding, bom, text: iconv.decode(bytes, charsetOf(encoding)) };
}

export function isCharset(name: string): boolean {
  return iconv.encodingExists(name);
}

/** The same for what must be text. A declared `charset` takes the place of chardet. */
export function decodeText(bytes: Buffer, charset?: string): string {
  // ASCII in UTF-16 is valid UTF-8 too, with a NUL beside each letter.
  const isEvident = encodingByBom(bytes) !== undefined || (isUtf8(bytes) && !bytes.includes(0));
  return iconv.decode(bytes, charset && !isEvident ? charset : charsetOf(formatOf(bytes).encoding));
}

/** Whether a text reads the same after it is written. iconv-lite writes `?` for what is lacking. */
export function canHold(encoding: Encoding, text: string): boolean {
  if (/\p{Surrogate}/u.test(text)) return false;
  if (UNICODE.includes(encoding)) return true;
  // A code page reads each unassigned byte as U+FFFD, and writes that back as just one of them.
  if (text.includes('\uFFFD')) return false;
  const charset = charsetOf(encoding);
  return iconv.decode(iconv.encode(text, charset), charset) === text;
}

/** Callers ask `canHold` first, so that their refusal can say where the character is. */
export function encodeFile({ encoding, bom }: Format, text: string): Buffer {
  if (!canHold(encoding, text)) throw new Error(`The text cannot be written as ${encoding}.`);
  return iconv.encode(text, charsetOf(encoding), { addBOM: bom });
}

/** Whether writing a file's text back gives the very bytes that it was read from. */
export function survivesSaving(content: TextContent, bytes: Buffer): boolean {
  return canHold(content.encoding, content.text) && encodeFile(content, content.text).equals(bytes);
}
