import type { Translation } from '../../en/translation.ts';

export const presence: Translation = {
  presence: {
    title: '閲覧中の人',
    here: '{{name}} がここにいます。',
    reading: '{{name}} は {{file}} を読んでいます。',
    typing: '{{name}} が入力中…',
    follow: 'クリックで追従します。',
    stop: 'クリックで追従をやめます。',
  },
};
