// Between a file's bytes and its text, in both directions, with nothing else altered.
import iconv from 'iconv-lite';
import type { Original } from '../../../../models/contracts/editing/edits.ts';
import type { Encoding } from '../../../../models/contracts/repositories/diffs.ts';
import { endingsOf, withEndingsOf } from '../../../../models/rules/editing/edited-text.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest, TooLarge } from '../../../core/errors.ts';
import { describeLimit } from '../../../core/parse.ts';
import type { Depot } from '../../../depot/depot.ts';
import { decode } from '../../repositories/index.ts';

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n/;
const HALF_A_CHARACTER = /\p{Surrogate}/u;

export interface TextFile {
  original: Original;
  /** With the line endings that it is stored with. */
  text: string;
}

function codecOf(encoding: Encoding): string {
  return encoding === 'Latin-1' ? 'windows-1252' : encoding;
}

function canHold(encoding: Encoding, text: string): boolean {
  const codec = codecOf(encoding);
  const isUnicode = encoding.startsWith('UTF');
  // The older codecs read an unassigned byte as U+FFFD, and write that back as another one.
  if (HALF_A_CHARACTER.test(text) || (!isUnicode && text.includes('\uFFFD'))) return false;
  return isUnicode || iconv.decode(iconv.encode(text, codec), codec) === text;
}

function checkSize(ctx: Context, path: string, size: number): void {
  const limit = ctx.app.settings.limits.editor_bytes;
  if (size > limit) {
    throw new TooLarge(
      `${path} has ${size} bytes, and the editor's limit is ${describeLimit(limit)}.`,
    );
  }
}

/** Null if there is no such file. One that could not be written back as it is, is refused. */
export async function readTextFile(
  ctx: Context,
  depot: Depot,
  commit: string,
  path: string,
): Promise<TextFile | null> {
  const entry = await depot.fileAt(commit, path);
  if (!entry) return null;
  const refusal = (why: string): Error => new BadRequest(`${path} cannot be edited: ${why}.`);
  if (entry.kind === 'symlink') throw refusal('it is a symbolic link');
  if (entry.kind === 'submodule') throw refusal('it is a submodule');
  checkSize(ctx, path, (await depot.contentSize(entry.id)) ?? 0);

  const bytes = await depot.content(entry.id);
  const content = decode(bytes);
  if (content.format !== 'text' || content.text.includes('\0')) throw refusal('it is binary');
  const { text, encoding, bom } = content;
  if (LFS_POINTER.test(text)) throw refusal('its content is in Git LFS');
  const again = iconv.encode(text, codecOf(encoding), { addBOM: bom });
  if (!canHold(encoding, text) || !again.equals(bytes)) {
    throw refusal(`it reads as ${encoding}, but some of its bytes would change on saving`);
  }
  const executable = entry.kind === 'executable';
  const endings = endingsOf(text);
  return { text, original: { path, content: entry.id, executable, encoding, bom, endings } };
}

export function checkCharacters(path: string, encoding: Encoding, text: string): void {
  if (canHold(encoding, text) && !text.includes('\0')) return;
  const character = [...new Set(text)].find((one) => one === '\0' || !canHold(encoding, one)) ?? '';
  const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  const shown = /\p{C}/u.test(character) ? `U+${code}` : `"${character}" (U+${code})`;
  const line = text.slice(0, text.indexOf(character)).split('\n').length;
  throw new BadRequest(
    `Line ${line} of ${path} has ${shown}, which a ${encoding} text file cannot hold.`,
  );
}

/** Edited text in the encoding, BOM and line endings of the file that it came from, if any. */
export function bytesLike(
  ctx: Context,
  path: string,
  from: TextFile | null,
  edited: string,
): Buffer {
  const { encoding = 'UTF-8', bom = false } = from?.original ?? {};
  checkCharacters(path, encoding, edited);
  const text = withEndingsOf(from?.text ?? '', edited);
  const bytes = iconv.encode(text, codecOf(encoding), { addBOM: bom });
  checkSize(ctx, path, bytes.length);
  return bytes;
}
