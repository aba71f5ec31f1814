// The index holds every beginning of every word. A search for a prefix is then a search for one
// key, under which the entries already lie in order.
import { type Word, wordsIn } from './search-words.ts';

const MAX_PREFIX = 16;
const MAX_UNSPACED_PREFIX = 3;

/** Each is an index key, written inside a command's transaction. */
export const MAX_TERMS = 10_000;

/** The keys under which a text is found. */
export function termsOf(text: string): string[] {
  const terms = new Set<string>();
  for (const word of wordsIn(text)) {
    let prefix = '';
    for (const letter of [...word.text].slice(0, prefixLength(word))) {
      prefix += letter;
      terms.add(prefix);
      if (terms.size === MAX_TERMS) return [...terms];
    }
  }
  return [...terms];
}

function prefixLength({ isUnspaced }: Word): number {
  return isUnspaced ? MAX_UNSPACED_PREFIX : MAX_PREFIX;
}

/** Keys that every text with these words has. A long word may need `holdsAll` to be sure. */
export function termsFor(sought: readonly Word[]): string[] {
  const terms = sought.flatMap((word) => {
    const letters = [...word.text];
    const length = prefixLength(word);
    const beginnings = word.isUnspaced ? Math.max(1, letters.length - length + 1) : 1;
    return Array.from({ length: beginnings }, (_, at) => letters.slice(at, at + length).join(''));
  });
  // No word begins at a mark, such as the one that folding takes off が.
  return [...new Set(terms)].filter((term) => !/^\p{M}/u.test(term));
}
