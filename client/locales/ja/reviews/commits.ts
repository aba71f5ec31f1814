import type { Translation } from '../../en/translation.ts';

export const commits: Translation = {
  commits: {
    title: 'コミット一覧',
    count_other: '{{count}} 件のコミット',
    undone_other:
      'これらのコミットは、ほかに {{count}} 個のファイルを変更してから元に戻しています: {{paths}}。差分には表示されませんが、スカッシュしない限り履歴に残ります。',
    shown: '表示中のコミット',
    place: 'コミット {{number}} / {{total}}',
    whole: 'すべてのコミットをまとめて表示',
    previous: '前のコミット',
    next: '次のコミット',
    quote: 'コミット {{commit}} の `{{place}}` について:',
    download: {
      title: 'ダウンロード',
      diff: '差分 (git apply 用)',
      patch: 'パッチ (git am 用)',
    },
    noId: 'コミット ID は 7〜64 桁の 16 進数です。',
    unknown: '{{id}} で始まるコミットはありません。',
    aboutUnknown: 'まだプッシュされていないか、アクセス権がない可能性があります。',
    several: '{{id}} で始まるコミットが複数あります',
    shownIn: '表示先',
    strategy: '方法',
    names: {
      squash: 'スカッシュ',
      rebase: 'リベース',
      merge: 'マージコミット',
      'fast-forward': 'ファストフォワード',
    },
    about: {
      squash: 'このレビューは、作成者名義の 1 つのコミットとして {{branch}} に入ります。',
      rebase: '各コミットが、それぞれの作成者とメッセージのまま {{branch}} の先頭に積まれます。',
      merge: 'マージコミットで、これらのコミットを {{branch}} に取り込みます。',
      'fast-forward':
        'これらのコミットが、署名も含めてそのまま入ります。{{branch}} の先頭の上にある必要があります。',
    },
  },
};
