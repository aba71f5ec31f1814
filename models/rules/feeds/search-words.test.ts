import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_TERMS, termsFor, termsOf } from './search-terms.ts';
import { excerptOf, holdsAll, matchesIn, queryWords } from './search-words.ts';

function marks(text: string, typed: string) {
  return [...matchesIn(text, queryWords(typed))].map(({ start, end }) => text.slice(start, end));
}

function isIndexedFor(text: string, typed: string) {
  const terms = termsOf(text);
  const wanted = termsFor(queryWords(typed));
  return wanted.length > 0 && wanted.every((term) => terms.includes(term));
}

describe('a typed word', () => {
  it.each([
    ['Retry uploads', 'UPL ret', ['Ret', 'upl']],
    ['Le café crème', 'creme cafe', ['café', 'crème']],
    ['Le cafe\u0301', 'café', ['cafe\u0301']],
    ['Straße in Łódź', 'STRASSE lodz', ['Straße', 'Łódź']],
    ['İstanbul ılık', 'istanbul ilik', ['İstanbul', 'ılık']],
    ['ΟΔΌΣ Привет', 'οδος прив', ['ΟΔΌΣ', 'Прив']],
    ['call parseHTTPHeader2()', 'header http', ['HTTP', 'Header']],
    ['call parseHttpHeader()', 'httphead', ['HttpHead']],
    ['MAX_RETRY_COUNT', 'retry_count', ['RETRY', 'COUNT']],
    ['on github', 'GitHub', ['github']],
    ['ログイン画面のバグを修正', '画面のバグ', ['画面のバグ']],
    ['新しいAPIのバグ', 'ﾊﾞｸﾞ ａｐｉ', ['API', 'バグ']],
    ['𠮷野家', '𠮷', ['𠮷']],
    ['검색을 고침', '검새', ['검색']],
    ['การทำงานใหม่', 'ทำงานให', ['ทำงานให']],
    ['हिन्दी खोज', 'हिन्', ['हिन्']],
    ['مُحَمَّد', 'محمد', ['مُحَمَّد']],
  ])('finds and marks %s for %s', (text, typed, marked) => {
    expect(isIndexedFor(text, typed)).toBe(true);
    expect(holdsAll(text, queryWords(typed))).toBe(true);
    expect(marks(text, typed)).toEqual(marked);
  });

  it.each([
    ['upload', 'load'],
    ['Retry uploads', 'retry downloads'],
    ['internationalization', 'internationalizations'],
    ['バグ', 'パグ'],
  ])('does not find %s for %s', (text, typed) => {
    expect(holdsAll(text, queryWords(typed))).toBe(false);
  });

  it('is in the index wherever it matches', () => {
    const unit = fc.constantFrom(...'aB1_ éß語がｶﾞทำ่검𠮷\u0301');
    const piece = fc.string({ unit, maxLength: 24 });
    fc.assert(
      fc.property(piece, piece, piece, (before, typed, after) => {
        const [text, words] = [before + typed + after, queryWords(typed)];
        if (!holdsAll(text, words)) return;
        expect(termsOf(text)).toEqual(expect.arrayContaining(termsFor(words)));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe('a long text', () => {
  it('has a bounded number of terms', () => {
    const words = Array.from({ length: 30_000 }, (_, n) => (n * 7919e5).toString(36));
    expect(termsOf(words.join(' '))).toHaveLength(MAX_TERMS);
    expect(termsOf('A'.repeat(256_000))).toHaveLength(16);
  });

  it('is quoted from shortly before the match', () => {
    const text = `${'before '.repeat(50)}the\nneedle ${'after '.repeat(50)}`;
    expect(excerptOf(text, queryWords('need'))).toMatch(/^…before before the needle after .*…$/);
  });
});
