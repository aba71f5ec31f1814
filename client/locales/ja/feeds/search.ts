import type { Translation } from '../../en/translation.ts';

export const search: Translation = {
  palette: {
    title: '検索またはコマンドの実行',
    placeholder: '検索、番号やコミット ID の入力、コマンドの実行',
    results: '結果',
    searching: '検索中…',
    count_other: '{{count}} 件の結果',
    nothing: '一致するものはありません。',
    partial: 'よく使われる語のため、最近のものだけを検索しました。より珍しい語を加えてください。',
    more: 'さらに結果を表示',
    onReview: 'レビュー {{id}}',
    onChange: '変更 {{id}}',
    goTo: '{{page}}へ移動',
    compare: '比較',
    schemeWords: 'テーマ 配色 モード theme',
    groups: {
      page: 'このページ',
      command: 'コマンド',
      review: 'レビュー',
      change: '変更',
      commit: 'コミット',
      job: 'ジョブ（チケット）',
      project: 'プロジェクト',
      user: 'ユーザー',
      group: 'グループ',
      file: 'ファイル',
      comment: 'コメント',
      code: 'コード',
      more: 'その他',
    },
  },
};
