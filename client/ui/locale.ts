import { readStored, writeStored } from '../api/storage.ts';
import { chooseLocale, type LanguageCode } from '../locales/languages.ts';

const KEY = 'waggle.locale';

export const locale = chooseLocale(
  readStored<{ language: string }>(KEY).language,
  navigator.languages,
);

/** Reloads, since formats are made once. Text that is being typed is kept in the browser. */
export function switchLanguage(language: LanguageCode): void {
  writeStored(KEY, { language });
  location.reload();
}

export const formatNumber = new Intl.NumberFormat(locale.formats, { maximumFractionDigits: 1 })
  .format;
