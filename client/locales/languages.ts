import type { Translation } from './en/translation.ts';

interface Language {
  /** In the language itself. */
  name: string;
  /** English, which every other language falls back to, comes with the app. */
  load(): Promise<Translation>;
}

export const LANGUAGES = {
  en: { name: 'English', load: async () => ({}) },
  ja: { name: '日本語', load: async () => (await import('./ja/index.ts')).ja },
} satisfies Record<string, Language>;

export type LanguageCode = keyof typeof LANGUAGES;

export function isLanguage(code: string | undefined): code is LanguageCode {
  return code !== undefined && Object.hasOwn(LANGUAGES, code);
}

export interface Locale {
  /** Of the words: texts, plurals, lists and "3 min ago". */
  language: LanguageCode;
  /** Of dates and numbers, such as `en-GB`, or `de-DE` beside English words. */
  formats: string;
}

function isWellFormed(tag: string): boolean {
  try {
    return Intl.getCanonicalLocales(tag).length > 0;
  } catch {
    return false;
  }
}

/** Weighs a choice made in the app against the browser's languages, the most wanted first. */
export function chooseLocale(chosen: string | undefined, wanted: readonly string[]): Locale {
  const tags = wanted.filter(isWellFormed);
  const baseOf = (tag: string): string => new Intl.Locale(tag).language;
  if (isLanguage(chosen)) {
    return { language: chosen, formats: tags.find((tag) => baseOf(tag) === chosen) ?? chosen };
  }
  return { language: tags.map(baseOf).find(isLanguage) ?? 'en', formats: tags[0] ?? 'en' };
}
