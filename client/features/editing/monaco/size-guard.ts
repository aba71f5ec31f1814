import type * as Y from 'yjs';
import type { Original } from '../../../../models/contracts/editing/edits.ts';
import { MAX_UPDATE_BYTES } from '../../../../models/rules/editing/documents.ts';
import { MAX_CHARACTER_BYTES, savedSize } from '../../../../models/rules/editing/size-limit.ts';

/** Text that did not go into a file, and the limit in bytes that it would have passed. */
export interface Refused {
  text: string;
  limit: number;
}

interface Typed {
  inserted: string;
  before: Y.Text;
  after(): string;
}

/** The rest of an update is left for its ids and deletions. */
const MAX_INSERTED_BYTES = MAX_UPDATE_BYTES - 1024 * 1024;

/** Judges a change before it is shared. A text that is past the limit can still be cut down. */
export function refusalOf(
  { inserted, before, after }: Typed,
  original: Original | null,
  limit: number,
): Refused | null {
  // Measuring reads the whole text, which few files are large enough to need.
  const mayPass = (before.length + inserted.length + 1) * MAX_CHARACTER_BYTES > limit;
  const size = mayPass && inserted !== '' ? savedSize(after(), original) : 0;
  if (size > limit && size > savedSize(before.toString(), original)) {
    return { text: inserted, limit };
  }
  const fitsUpdate = savedSize(inserted, null) <= MAX_INSERTED_BYTES;
  return fitsUpdate ? null : { text: inserted, limit: MAX_INSERTED_BYTES };
}
