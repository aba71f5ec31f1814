import { decoded } from '../../../../../models/rules/repositories/relative-link.ts';

/** The anchor that a heading has on other hosts too, so that a table of contents works. */
export function slugOf(heading: string): string {
  return heading
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}

export function anchorIn(hash: string): string {
  return decoded(hash.slice(1)).toLowerCase();
}
