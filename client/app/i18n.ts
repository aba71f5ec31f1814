import i18next from 'i18next';
import { initReactI18next } from 'react-i18next';
import { en } from '../locales/en/index.ts';

declare module 'i18next' {
  /** A key that English lacks is a type error. */
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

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
