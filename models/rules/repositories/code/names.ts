import { grammarOf } from './grammars.ts';

/** As for `git grep -w`, in any script. A sigil such as `$` is no part of it. */
const LETTER = '[\\p{L}\\p{N}\\p{M}_]';
const WORD = new RegExp(`${LETTER}+`, 'gu');

const MAX_NAME_LENGTH = 200;

export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** The word by which a name is looked up: `valid?`, `$valid` and `form.valid` all give `valid`. */
export function keyOf(name: string): string {
  return wordsIn(name).at(-1) ?? '';
}

/** Finds each of these words where it stands whole. */
export function wholeWords(words: readonly string[]): RegExp {
  return new RegExp(`(?<!${LETTER})(?:${words.join('|')})(?!${LETTER})`, 'gu');
}

export function isName(word: string): boolean {
  return /^\P{N}/u.test(word) && word.length <= MAX_NAME_LENGTH;
}

/** The name that covers an offset, or ends at it. */
export function nameAt(text: string, offset: number): { name: string; start: number } | null {
  const from = Math.max(0, offset - MAX_NAME_LENGTH - 1);
  for (const { 0: name, index } of text.slice(from, offset + MAX_NAME_LENGTH + 1).matchAll(WORD)) {
    const start = from + index;
    if (start <= offset && offset <= start + name.length) {
      return isName(name) ? { name, start } : null;
    }
  }
  return null;
}

const RELATIVES: Partial<Record<string, string>> = {
  cpp: 'c',
  tsx: 'javascript',
  typescript: 'javascript',
};

/** Files of one family can use each other's names. Undefined where no definitions are read. */
export function familyOf(path: string): string | undefined {
  const grammar = grammarOf(path);
  return grammar === 'css' ? undefined : (RELATIVES[grammar ?? ''] ?? grammar);
}

/** Ranks the files in which to look for a name that stands in `near`. Higher is more likely. */
export function closenessTo(near: string | undefined): (path: string) => number {
  if (near === undefined) return () => 0;
  const family = familyOf(near);
  const own = near.split('/');
  return (path) => {
    if (path === near) return Number.MAX_SAFE_INTEGER;
    const names = path.split('/');
    const shared = own.findIndex((name, depth) => name !== names[depth]);
    const isSibling = shared === own.length - 1 && names.length === own.length;
    return (familyOf(path) === family ? 10_000 : 0) + 2 * shared + Number(isSibling);
  };
}
