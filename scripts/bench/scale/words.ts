import { SeededRandom } from '../../harness/random.ts';

const VOCABULARY = 20_000;
const CONSONANTS = [...'tnsrldchmpfgbwvk'];
const VOWELS = [...'eaoiu'];

/** Common words are short, as in a real language. */
function madeUpWords(): string[] {
  const random = new SeededRandom(1);
  const words = new Set<string>();
  while (words.size < VOCABULARY) {
    const length = 2 + Math.floor(Math.log10(words.size + 1)) + random.below(3);
    const first = random.below(2);
    const letterAt = (_: unknown, at: number): string =>
      random.oneOf((first + at) % 2 ? VOWELS : CONSONANTS);
    words.add(Array.from({ length }, letterAt).join(''));
  }
  return [...words];
}

/** The most common first. */
export const WORDS = madeUpWords();

export function sentence(random: SeededRandom, length: number): string {
  return Array.from({ length }, () => random.favouring(WORDS)).join(' ');
}
