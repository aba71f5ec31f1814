// Lets a search without accents find a text with them, by a pattern that MongoDB can run too.

/** Letters that Unicode does not decompose. */
const PLAIN: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', æ: 'ae', œ: 'oe', ß: 'ss', ς: 'σ' };
const ACCENTS = /[\u0300-\u036F]/g;

/** Latin, Greek and Cyrillic letters with accents lie here. */
const BLOCKS = [
  [0xc0, 0x24f],
  [0x386, 0x4ff],
  [0x1e00, 0x1eff],
] as const;

/** A longer text is sought as it is, since MongoDB limits a pattern's size. */
export const MAX_LETTERS = 100;

export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('\0', '\\x00');
}

export function spelledOut(letter: string): string {
  return PLAIN[letter] ?? letter;
}

/** In lower case. */
export function withoutAccents(text: string): string {
  const bare = text.toLowerCase().normalize('NFD').replace(ACCENTS, '').normalize('NFC');
  return bare.replace(/[^ -~]/gu, spelledOut);
}

let formsByPlain: Map<string, string> | undefined;

function accentedForms(plain: string): string {
  if (!formsByPlain) {
    formsByPlain = new Map();
    for (const [first, last] of BLOCKS) {
      for (let code = first; code <= last; code++) {
        const letter = String.fromCharCode(code);
        const bare = withoutAccents(letter);
        if (bare !== letter.toLowerCase())
          formsByPlain.set(bare, (formsByPlain.get(bare) ?? '') + letter);
      }
    }
  }
  return formsByPlain.get(plain) ?? '';
}

function patternOf(plain: string): string {
  const forms = accentedForms(plain);
  if (!forms) return literally(plain);
  if (plain.length > 1) return `(?:${[...plain].map(patternOf).join('')}|[${forms}])`;
  return `[${plain}${forms}][\u0300-\u036F]*`;
}

/** Matches the text with any accents or none, in a search that ignores letter case. */
export function withAnyAccents(text: string): string {
  if (text.length > MAX_LETTERS) return literally(text);
  return (withoutAccents(text).match(/ss|ae|oe|./gsu) ?? []).map(patternOf).join('');
}
