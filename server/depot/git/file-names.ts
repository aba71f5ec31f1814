// A file's name is bytes to Git, and text to everyone else. A byte that is not part of UTF-8 is
// written like ‹EE›, so that each name has a text of its own, which leads back to it.
import { isUtf8 } from 'node:buffer';

const ESCAPE = /‹([89A-F][\dA-F])›/;
const LOOKS_ESCAPED = /‹(?=[89A-F][\dA-F]›)/g;

/** In bytes read as Latin-1: one that is not ASCII, with those that UTF-8 would have it lead. */
const SEQUENCE =
  /[\xC2-\xDF][\x80-\xBF]|[\xE0-\xEF][\x80-\xBF]{2}|[\xF0-\xF4][\x80-\xBF]{3}|[\x80-\xFF]/g;

function escaped(bytes: Buffer): string {
  return bytes.toString('hex').toUpperCase().replace(/../g, '‹$&›');
}

function asText(bytes: Buffer): string {
  return bytes.toString().replace(LOOKS_ESCAPED, (mark) => escaped(Buffer.from(mark)));
}

/** Also for output that holds many names. */
export function decodeNames(bytes: Buffer): string {
  if (isUtf8(bytes)) return asText(bytes);
  let text = '';
  let done = 0;
  for (const { 0: sequence, index } of bytes.toString('latin1').matchAll(SEQUENCE)) {
    const part = bytes.subarray(index, index + sequence.length);
    if (isUtf8(part)) continue;
    text += asText(bytes.subarray(done, index)) + escaped(part);
    done = index + part.length;
  }
  return text + asText(bytes.subarray(done));
}

export function encodeNames(text: string): Buffer {
  const parts = text.split(ESCAPE);
  return Buffer.concat(parts.map((part, index) => Buffer.from(part, index % 2 ? 'hex' : 'utf8')));
}

/** Node passes only UTF-8 to a program. A shell can make any bytes, from octal escapes. */
export function gitCommand(args: readonly string[]): { command: string; args: readonly string[] } {
  if (!args.some((arg) => ESCAPE.test(arg))) return { command: 'git', args };
  const inOctal = (arg: string): string =>
    Array.from(encodeNames(arg), (byte) => `\\0${byte.toString(8)}`).join('');
  const words = args.map((_arg, index) => `"$(printf %b "\${${index + 1}}")"`);
  return { command: 'sh', args: ['-c', `exec git ${words.join(' ')}`, 'sh', ...args.map(inOctal)] };
}
