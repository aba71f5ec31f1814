import { Menu } from '@mantine/core';
import { t } from 'i18next';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { isLanguage, LANGUAGES } from '../locales/languages.ts';
import { locale, switchLanguage } from '../ui/locale.ts';

export function LanguageItems(): ReactNode {
  const codes = Object.keys(LANGUAGES).filter(isLanguage);
  return (
    <>
      <Menu.Label>{t('shell.language')}</Menu.Label>
      {codes.map((code) => (
        <Menu.Item
          key={code}
          lang={code}
          aria-current={code === locale().language}
          rightSection={code === locale().language && <Check />}
          onClick={() => switchLanguage(code)}
        >
          {LANGUAGES[code].name}
        </Menu.Item>
      ))}
    </>
  );
}
