// Turns bytes into text and back: files, request bodies and settings.
import { isUtf8 } from 'node:buffer';
import chardet from 'chardet';
import iconv from 'iconv-lite';
import type {
  CodePage,
  Content,
  Encoding,
  TextContent,
} from '../../models/contracts/repositories/diffs.ts';
import { CODE_PAGES, UNICODE_ENCODINGS } from '../../models/contracts/repositories/encodings.ts';

/** How a text is stored. */
type Format = Pick<TextContent, 'encoding' | 'bom'>;

const BOM = '\uFEFF';
const UNICODE: readonly Encoding[] = UNICODE_ENCODINGS;

/**
 * By chardet's names, and the earlier wins a tie. It also knows Turkish and Baltic, but takes short
 * Western texts for them.
 */
const DETECTED: Partial<Record<string, Encoding>> = {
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

/** These are read by the code page that extends them. */
const WIDER: Partial<Record<string, string>> = {
  latin1: 'cp1252',
  iso88591: 'cp1252',
  iso88599: 'cp1254',
  gbk: 'gb18030',
  gb2312: 'gb18030',
  cp936: 'gb18030',
};

/** chardet gives this confidence to any code page in which the bytes are merely valid. */
const NO_EVIDENCE = 10;
const SAMPLE_BYTES = 4096;
/** A word that is not plain ASCII. The second byte of a Japanese or Chinese letter may be. */
const TELLING_WORD = /[A-Za-z]{0,20}[\x80-\xff][\x40-\xff]*/g;
/** No word of a Latin script has so many accented letters in a row. */
const NOT_LATIN = /[\xa8\xb8\xc0-\xff]{4}/;

/** As far as Git looks for a NUL to call a file binary. */
const BINARY_SAMPLE = 8000;

/** The name that iconv-lite and browsers know an encoding by. */
export function charsetOf(encoding: Encoding): string {
  if (encoding === 'Latin-1') return 'windows-1252';
  return encoding === 'Shift-JIS' ? 'shift_jis' : encoding.toLowerCase();
}

/**
 * chardet gets only the telling words, cut or repeated to a fixed size. Given a whole source file, it
 * takes the code for English, and needs half a second for each megabyte.
 */
function codePageOf(bytes: Buffer): Encoding {
  const words = bytes.toString('latin1').match(TELLING_WORD) ?? [];
  const sample = words.filter((word) => word.length > 1).join(' ');
  const matches = chardet.analyse(Buffer.alloc(SAMPLE_BYTES, `${sample} `, 'latin1'));
  const [best] = Object.keys(DETECTED)
    .flatMap((name) => matches.filter((one) => one.name === name && one.confidence > NO_EVIDENCE))
    .sort((one, other) => other.confidence - one.confidence);
  return DETECTED[best?.name ?? ''] ?? (NOT_LATIN.test(sample) ? 'Windows-1251' : 'Latin-1');
}

function encodingByBom(bytes: Buffer): Encoding | undefined {
  const start = bytes.subarray(0, 3);
  return UNICODE.find((one) => iconv.decode(start, one, { stripBOM: false }).startsWith(BOM));
}

function formatOf(bytes: Buffer, named?: CodePage): Format {
  const marked = encodingByBom(bytes);
  if (marked) return { encoding: marked, bom: true };
  return { encoding: isUtf8(bytes) ? 'UTF-8' : (named ?? codePageOf(bytes)), bom: false };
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

/**
 * A BOM decides, then valid UTF-8, then a code page that someone has named, then chardet. A format is
 * how these bytes were read before.
 */
export function decodeFile(bytes: Buffer, known?: Format | CodePage): Content {
  const size = bytes.length;
  if (isBinary(bytes)) return { format: 'binary', size };
  const { encoding, bom } = typeof known === 'object' ? known : formatOf(bytes, known);
  return { format: 'text', size, encoding, bom, text: iconv.decode(bytes, charsetOf(encoding)) };
}

/** By any of its names, such as `cp1251` or `sjis`. */
export function codePageNamed(name: string): CodePage | undefined {
  if (!iconv.encodingExists(name)) return undefined;
  const codec = iconv.getCodec(WIDER[name.toLowerCase().replace(/\W|_/g, '')] ?? name);
  return CODE_PAGES.find((one) => iconv.getCodec(charsetOf(one)) === codec);
}

export function isUnicode(encoding: Encoding): boolean {
  return UNICODE.includes(encoding);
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
  if (isUnicode(encoding)) return true;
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
