// What `git add` does to a file's bytes, by its attributes.

import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { withLf } from '../../../../models/rules/editing/edited-text.ts';
import {
  formatLfsPointer,
  parseLfsPointer,
} from '../../../../models/rules/repositories/lfs-pointer.ts';
import { BadRequest } from '../../../core/errors.ts';
import type { Attributes, Depot } from '../../../depot/depot.ts';

export const CLEANING_ATTRIBUTES = ['filter', 'text', 'crlf', 'eol', 'ident'];

const EXPANDED_ID = /\$Id:[^$\n]*\$/g;
const NOT_TEXT = /\0|\r(?!\n)/;

export interface Added {
  path: string;
  bytes: Buffer;
  /** Git leaves CRLF alone under `text=auto` if the stored file has it. */
  hadCrlf: boolean;
}

async function storeLarge({ largeFiles }: Depot, { path, bytes }: Added): Promise<Buffer> {
  // As in git-lfs, an empty file and a pointer stay what they are.
  if (bytes.length === 0) return bytes;
  const pointer = parseLfsPointer(bytes.toString());
  if (pointer) {
    if ((await largeFiles.sizeOf(pointer.oid)) !== null) return bytes;
    throw new BadRequest(`${path} points at a Git LFS object that the depot does not have.`);
  }
  const oid = createHash('sha256').update(bytes).digest('hex');
  await largeFiles.store(oid, Readable.from([bytes]));
  return Buffer.from(formatLfsPointer({ oid, size: bytes.length }));
}

function getsLf({ text, crlf, eol }: Attributes, content: string, hadCrlf: boolean): boolean {
  const known = [text, crlf].find((value) => [true, false, 'auto', 'input'].includes(value ?? ''));
  if (known === 'auto') return !hadCrlf && !NOT_TEXT.test(content);
  return known === undefined ? eol === 'lf' || eol === 'crlf' : known !== false;
}

export async function clean(depot: Depot, added: Added, attributes: Attributes): Promise<Buffer> {
  if (attributes.filter === 'lfs') return storeLarge(depot, added);
  // Git works on bytes, and Latin-1 keeps each as it is.
  let content = added.bytes.toString('latin1');
  if (getsLf(attributes, content, added.hadCrlf)) content = withLf(content);
  if (attributes.ident === true) content = content.replace(EXPANDED_ID, () => '$Id$');
  return Buffer.from(content, 'latin1');
}
