// Between a file's bytes and its text, in both directions, with nothing else altered.

import { isUtf8 } from 'node:buffer';
import type { Original } from '../../../../models/contracts/editing/edits.ts';
import type { Encoding } from '../../../../models/contracts/repositories/diffs.ts';
import { endingsOf, withEndingsOf } from '../../../../models/rules/editing/edited-text.ts';
import { parseLfsPointer } from '../../../../models/rules/repositories/lfs-pointer.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest, TooLarge } from '../../../core/errors.ts';
import { describeLimit } from '../../../core/parse.ts';
import { canHold, decodeFile, encodeFile, survivesSaving } from '../../../core/text.ts';
import type { Depot } from '../../../depot/depot.ts';
import { codePageAt } from '../../../depot/encodings.ts';

export interface TextFile {
  original: Original;
  /** With the line endings that it is stored with. */
  text: string;
}

export function checkSize(ctx: Context, path: string, size: number): void {
  const limit = ctx.app.settings.limits.editor_bytes;
  if (size > limit) {
    throw new TooLarge(
      `${path} has ${size} bytes, and the editor's limit is ${describeLimit(limit)}.`,
    );
  }
}

/**
 * Null if there is no such file. A file that could not be written back unchanged is refused. If it
 * is still the content that an edit `opened`, it keeps the encoding that the edit read it in.
 */
export async function readTextFile(
  ctx: Context,
  depot: Depot,
  commit: string,
  path: string,
  opened?: Original,
): Promise<TextFile | null> {
  const entry = await depot.fileAt(commit, path);
  if (!entry) return null;
  const refusal = (why: string): Error => new BadRequest(`${path} cannot be edited: ${why}.`);
  if (entry.kind === 'symlink') throw refusal('it is a symbolic link');
  if (entry.kind === 'submodule') throw refusal('it is a submodule');
  checkSize(ctx, path, (await depot.contentSize(entry.id)) ?? 0);

  const bytes = await depot.content(entry.id);
  const known = opened?.content === entry.id ? opened : undefined;
  // Asking for attributes runs Git, and most files are UTF-8.
  const named = known || isUtf8(bytes) ? undefined : await codePageAt(depot, commit, path);
  const content = decodeFile(bytes, known ?? named);
  if (content.format !== 'text' || content.text.includes('\0')) throw refusal('it is binary');
  const { text, encoding, bom } = content;
  if (parseLfsPointer(text)) throw refusal('its content is in Git LFS');
  if (!survivesSaving(content, bytes)) {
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
  const fitsUtf8 = character !== '\0' && canHold('UTF-8', character);
  const remedy = fitsUtf8 ? 'Remove it, or push the file in UTF-8 first.' : 'Remove it.';
  throw new BadRequest(
    `Line ${line} of ${path} has ${shown}, which a ${encoding} text file cannot hold. ${remedy}`,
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
  const bytes = encodeFile({ encoding, bom }, text);
  checkSize(ctx, path, bytes.length);
  return bytes;
}
