import type { Translation } from '../../en/translation.ts';

export const wall: Translation = {
  wall: {
    title: 'ウォール',
    titleOf: '{{name}} のウォール',
    everything: 'すべて',
    live: 'ライブ',
    stale: '{{time}} から更新されていません',
    controls: {
      leave: 'Waggle に戻る',
      choose: 'ウォールを選択',
      projects: 'プロジェクト',
      groups: 'グループ',
      scheme: 'ライトとダークを切り替え',
      fullScreen: '全画面表示',
    },
    waiting: {
      title: '待ち時間の長いレビュー',
      count_other: 'レビュー待ち {{count, number}} 件',
      empty: 'レビュー待ちはありません。',
      turn: '{{names, list}} の対応待ち',
      nobody: 'レビュアー募集中',
      new: '新着',
    },
    activity: { title: 'アクティビティ', empty: 'まだ何も起きていません。' },
    pairing: {
      title: 'ペア編集中',
      empty: 'ペア編集中の人はいません。',
      names: '{{names, list}}',
      more: 'ほか {{count, number}} 件',
      inReview: '{{path}}（レビュー {{id}}）',
    },
    charts: {
      span: '{{count}} 日間',
      count: '{{count, number}}',
      day: '日付',
      today: '今日',
      throughput: '処理件数',
      requested: '依頼',
      committed: 'コミット',
      firstReview: '最初のレビューまでの時間',
      median: '中央値',
      none: '最初のレビューはありません',
    },
    links: {
      title: '表示用リンク',
      about:
        '表示用リンクを使うと、アカウントのない画面にこのウォールだけを表示できます。失効させるか、あなたがこのウォールを共有できなくなるまで有効です。',
      hidesPrivate:
        '画面は誰の目にも触れるため、非公開プロジェクトと制限付きディポは表示しません。',
      showsPrivate:
        '非公開プロジェクトや制限付きディポであっても、このプロジェクトであなたに見える内容はすべて、通りかかった人にも見えます。',
      name: '画面',
      namePlaceholder: '設置場所',
      create: 'リンクを作成',
      shownOnce: 'このアドレスを画面で開いてください。表示されるのはこの一度だけです。',
      maker: '作成者',
      lastUsed: '接続',
      never: 'なし',
      revoke: '失効',
      revokeNamed: '{{name}} を失効',
      aboutRevoke: 'このリンクを表示しているすべての画面が、すぐに表示を停止します。',
    },
  },
};
