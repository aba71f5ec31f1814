import { describe, expect, it } from 'vitest';
import { en } from './en/index.ts';
import { ja } from './ja/index.ts';
import { chooseLocale } from './languages.ts';

function flatten(texts, prefix = '') {
  return Object.entries(texts).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

const slotsOf = ([key, text]) => `${key}: ${(text.match(/{{.*?}}|<.*?>/g) ?? []).sort()}`;

describe('Japanese', () => {
  it('has every text, with the same placeholders', () => {
    // It has no singular.
    const needed = flatten(en).filter(([key]) => !key.endsWith('_one'));
    const given = new Set(flatten(ja).map(slotsOf));
    expect(needed.map(slotsOf).filter((text) => !given.has(text))).toEqual([]);
  });
});

describe('the locale', () => {
  it.each([
    [undefined, ['ja-JP', 'en'], 'ja', 'ja-JP'],
    [undefined, ['de-DE', 'en-US'], 'en', 'de-DE'],
    [undefined, ['en-US@posix'], 'en', 'en'],
    ['ja', ['en-GB'], 'ja', 'ja'],
    ['en', ['ja-JP', 'en-GB'], 'en', 'en-GB'],
    ['constructor', [], 'en', 'en'],
  ])('for the choice %s in a browser that wants %j', (chosen, wanted, language, formats) => {
    expect(chooseLocale(chosen, wanted)).toEqual({ language, formats });
  });
});
