import type { Translation } from '../../en/translation.ts';

export const labels: Translation = {
  labels: {
    title: 'ラベル',
    none: 'なし',
    edit: 'ラベルを編集',
    about: '名前を入力して Enter を押すか、下から選んでください。',
    add: '{{name}} を追加',
    more_other: 'ほか {{count}} 件のラベル',
    filter: 'ラベル',
    all: '全ラベル',
  },
};
