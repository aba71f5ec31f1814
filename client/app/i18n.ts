import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import { en } from '../locales/en/index.ts';
import { LANGUAGES } from '../locales/languages.ts';
import { formatNumber, locale } from '../ui/locale.ts';

declare module 'i18next' {
  /** A key that English lacks is a type error. */
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

export function initI18n(): void {
  void i18next.use(initReactI18next).init({
    lng: 'en',
    fallbackLng: 'en',
    resources: { en: { translation: en } },
    initAsync: false,
    // Keys such as `approved:commit` hold a colon.
    nsSeparator: false,
    // React escapes what it shows.
    interpolation: { escapeValue: false },
  });
  i18next.services.formatter?.add('number', formatNumber);
}

/** Only the reader's own language is downloaded. If that fails, the page is in English. */
export async function loadLanguage(): Promise<void> {
  const { language } = locale();
  if (!i18next.hasResourceBundle(language, 'translation')) {
    const texts = await LANGUAGES[language].load().catch(() => null);
    if (texts) i18next.addResourceBundle(language, 'translation', texts, true);
  }
  await i18next.changeLanguage(language);
}
