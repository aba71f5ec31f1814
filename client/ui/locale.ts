import { readStored, writeStored } from '../api/storage.ts';
import { defineStore, pageData } from '../api/stores.ts';
import { chooseLocale, type LanguageCode } from '../locales/languages.ts';

const KEY = 'waggle.locale';

export const locale = defineStore(() =>
  chooseLocale(readStored<{ language: string }>(KEY).language, pageData().languages),
);

/** Reloads, since formats are made once. Text that is being typed is kept in the browser. */
export function switchLanguage(language: LanguageCode): void {
  writeStored(KEY, { language });
  location.reload();
}

const numberFormat = defineStore(
  () => new Intl.NumberFormat(locale().formats, { maximumFractionDigits: 1 }),
);

export function formatNumber(value: number): string {
  return numberFormat().format(value);
}
