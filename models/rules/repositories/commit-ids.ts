import { MAX_IDS_AT_ONCE } from '../../contracts/repositories/commit-ids.ts';

const SHORT_LENGTH = 10;

/** A commit id, or enough of its start, as a word of its own, and not a part of a path, a UUID or a colour. */
export const COMMIT_IN_TEXT = /(?<![\p{L}\p{N}_/&#@-])[\da-f]{7,64}(?![\p{L}\p{N}_-])/giu;

/** The first few words of a text that could be commit ids. Only a look-up tells which are. */
export function commitIdsIn(text: string): string[] {
  const words = text.match(COMMIT_IN_TEXT) ?? [];
  return [...new Set(words.map((word) => word.toLowerCase()))].slice(0, MAX_IDS_AT_ONCE);
}

export function shortId(commit: string): string {
  return commit.slice(0, SHORT_LENGTH);
}

/** A change's number with its commit beside it, for use in a sentence: `12 (3f2a91c07e)`. */
export function numberAndId(change: number, commit?: string): string {
  return commit ? `${change} (${shortId(commit)})` : String(change);
}
