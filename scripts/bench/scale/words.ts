import { Chance } from '../../harness/random.ts';

const VOCABULARY = 20_000;
const CONSONANTS = [...'tnsrldchmpfgbwvk'];
const VOWELS = [...'eaoiu'];

/** Common words are short, as in a real language. */
function madeUpWords(): string[] {
  const chance = new Chance(1);
  const words = new Set<string>();
  while (words.size < VOCABULARY) {
    const length = 2 + Math.floor(Math.log10(words.size + 1)) + chance.below(3);
    const first = chance.below(2);
    const letterAt = (_: unknown, at: number): string =>
      chance.oneOf((first + at) % 2 ? VOWELS : CONSONANTS);
    words.add(Array.from({ length }, letterAt).join(''));
  }
  return [...words];
}

/** The most common first. */
export const WORDS = madeUpWords();

export function sentence(chance: Chance, length: number): string {
  return Array.from({ length }, () => chance.favouring(WORDS)).join(' ');
}
