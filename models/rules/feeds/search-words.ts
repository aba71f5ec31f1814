// Defines a match, for the index, the server's checks and the highlights on screen alike.
import type { Range } from '../../contracts/repositories/diffs.ts';
import { spelledOut } from '../accents.ts';

/** Scripts that put no spaces between words, so that a word may begin at any letter. */
const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Thai', 'Lao', 'Khmer', 'Myanmar']
  .map((script) => `\\p{scx=${script}}`)
  .join('');
const UNSPACED_LETTER = `(?=[${UNSPACED}])[\\p{L}\\p{N}]\\p{M}*`;
const SPACED_LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}]\\p{M}*`;
const RUN = new RegExp(`((?:${UNSPACED_LETTER})+)|(?:${SPACED_LETTER})+`, 'gu');

const LETTER = /\P{M}\p{M}*/gu;
/** The parts of `parseHTTPHeader2` are `parse`, `HTTP`, `Header` and `2`. */
const PART = /\p{N}+|(?:\p{Lu}\p{M}*)+(?![\p{Ll}\p{M}])|\p{Lu}?[^\p{Lu}\p{N}]+/gu;

/** Accents, Hebrew and Arabic vowel points, and variation selectors. Other marks make a letter. */
const ACCENTS = /[\u0300-\u036F]|[\u0591-\u05C7]|[\u064B-\u065F]|\p{Variation_Selector}/gu;
const NOT_LETTERS = /[^\p{L}\p{N}\p{M}]/gu;
/** Thai's and Lao's vowel AM comes apart into a mark and a letter, at which no word begins. */
const SPLIT_VOWEL = /(?<=[\u0E4D\u0ECD])[\u0E32\u0EB2]/g;
const ASCII_WORD = /^[a-z\d]*$/i;

/** Words are compared up to this length, which holds a commit's id. */
const MAX_WORD = 64;
/** What lies beyond, in a pasted log say, is not searched. */
const MAX_TEXT = 50_000;

export interface Word {
  /** Without case and accents. */
  text: string;
  isUnspaced: boolean;
}

export interface PlacedWord extends Word {
  start: number;
}

function fold(letters: string): string {
  if (ASCII_WORD.test(letters)) return letters.toLowerCase();
  return letters
    .normalize('NFKD')
    .toUpperCase()
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(SPLIT_VOWEL, '')
    .replace(NOT_LETTERS, '')
    .replace(/[^ -~]/gu, spelledOut);
}

/**
 * Every place where a match may begin, with the letters from there on. So `parseHttpHeader` gives
 * `parsehttpheader`, `httpheader` and `header`, and what is typed needs no capitals to find it.
 */
export function* wordsIn(text: string): Generator<PlacedWord> {
  for (const { 0: run, 1: unspaced, index: runStart } of text.slice(0, MAX_TEXT).matchAll(RUN)) {
    const isUnspaced = unspaced !== undefined;
    for (const { index } of run.matchAll(isUnspaced ? LETTER : PART)) {
      yield { text: fold(run.slice(index, index + MAX_WORD)), start: runStart + index, isUnspaced };
    }
  }
}

/** The same words, each after a space, for texts that are compared again and again. */
export function spacedWords(text: string): string {
  return Array.from(wordsIn(text), (word) => ` ${word.text}`).join('');
}

/** The words of what someone typed. Punctuation only separates them. */
export function queryWords(typed: string): Word[] {
  return [...typed.matchAll(RUN)]
    .map(([run, unspaced]) => ({
      text: fold(run.slice(0, MAX_WORD)),
      isUnspaced: unspaced !== undefined,
    }))
    .filter(({ text }) => text !== '');
}

/** Whether each of the words begins a word of the text. */
export function holdsAll(text: string, sought: readonly Word[]): boolean {
  let missing = sought;
  for (const word of wordsIn(text)) {
    missing = missing.filter((one) => !word.text.startsWith(one.text));
    if (missing.length === 0) break;
  }
  return missing.length === 0;
}

/** Where a match ends in the text as it was written, whose letters may fold to more or fewer. */
function endOfMatch(text: string, start: number, foldedLength: number): number {
  let end = start;
  let length = 0;
  for (const [letter] of text.slice(start, start + MAX_WORD).matchAll(LETTER)) {
    if (length >= foldedLength) break;
    length += fold(letter).length;
    end += letter.length;
  }
  return end;
}

/** Where the text has any of the words, in order and without overlaps. */
export function* matchesIn(text: string, sought: readonly Word[]): Generator<Range> {
  let reached = 0;
  for (const { text: word, start } of wordsIn(text)) {
    const lengths = sought.map((one) => (word.startsWith(one.text) ? one.text.length : 0));
    const end = endOfMatch(text, start, Math.max(0, ...lengths));
    if (end <= Math.max(start, reached)) continue;
    yield { start: Math.max(start, reached), end };
    reached = end;
  }
}

const EXCERPT_LENGTH = 160;
/** Short enough that the match is in view on a phone. */
const LEAD_IN = 20;

/** One line of the text, from shortly before its first match. */
export function excerptOf(text: string, sought: readonly Word[]): string {
  const line = text.replace(/\s+/g, ' ').trim();
  const [first] = matchesIn(line, sought);
  const match = first?.start ?? 0;
  const earliest = Math.max(0, match - LEAD_IN);
  const start = earliest && earliest + line.slice(earliest, match).indexOf(' ') + 1;
  const end = start + EXCERPT_LENGTH;
  const whole = line.slice(start, end).replace(/\p{Surrogate}/gu, '');
  return `${start > 0 ? '…' : ''}${whole}${end < line.length ? '…' : ''}`;
}

/** The number in `12` or `#12`. */
export function queryNumber(typed: string): number | null {
  const digits = /^[#@]?(\d{1,15})$/.exec(typed.normalize('NFKC').trim())?.[1];
  return digits ? Number(digits) : null;
}
