import type { Translation } from '../../en/translation.ts';

export const repositories: Translation = {
  mirrors: {
    badge: 'ミラー',
    setUp: 'アップストリームをミラー',
    edit: 'アップストリームの設定',
    upstreamOf: '{{name}} のアップストリーム',
    about:
      'Waggle がブランチとタグをフェッチし、コミットは必ず先にアップストリームへプッシュします。アカウントにはプッシュ権限が必要です。',
    keep: 'ミラーとして同期を続ける',
    create: '確認してミラー',
    checkAndSave: '確認して保存',
    url: 'アップストリームのアドレス',
    username: 'アップストリームのユーザー',
    password: 'パスワードまたはトークン',
    passwordKept: '変更なし',
    interval: 'フェッチの間隔',
    overwrite: '異なるブランチとタグを上書きする',
    aboutOverwrite: 'アップストリームと同じ内容になります。変更とレビューは引き続き閲覧できます。',
    fetchNow: '今すぐフェッチ',
    upToDate: '{{name}} は最新です。',
    fetched: '最終フェッチ: <time/>',
    notFetched: 'まだフェッチしていません',
    rewritten_other:
      'アップストリームで {{branch}} が書き換えられ、{{count, number}} 件のコミットが外れました。これらのコミットとすべてのレビューは Waggle に残ります。',
    deleted:
      'アップストリームで {{branch}} が削除されました。コミットとすべてのレビューは Waggle に残ります。',
    formerHead: '以前の先頭は変更 {{change}} です。',
    dismiss: '確認済みにする',
    needAttention_other: 'ミラー {{names, list}} の確認が必要です。',
    hook: {
      menu: 'Webhook でフェッチ',
      title: '{{name}} の Webhook',
      about:
        'プッシュのたびにアップストリームからアドレスを呼び出すと、Waggle がすぐにフェッチします。',
      exists: 'アドレスはすでにあります。新しく作ると置き換わります。',
      shownOnce: '今すぐコピーしてください。再表示はできません。',
      make: 'アドレスを作成',
    },
    primary: {
      action: 'プライマリにする',
      title: '{{name}} をプライマリにしますか？',
      about:
        '最後にもう一度フェッチしてから、{{url}} とその認証情報を破棄します。以後のコミットはここにだけ保存されます。',
      force: '最後のフェッチを省く',
      aboutForce: 'まだフェッチしていないものは取り込まれません。',
    },
  },
  locks: {
    menu: 'ロック中のファイル',
    title: '{{name}} のロック中のファイル',
    empty: 'ロック中のファイルはありません。',
    aboutLocking:
      'ロックすると、マージできないファイルを編集中であることを他の人に知らせられます。',
    heldBy: '<user/> がロック中',
    unlock: 'ロックを解除',
    break: '強制解除',
    breakTitle: 'このロックを強制解除しますか？',
    aboutBreaking: '{{user}} には、まだプッシュしていない {{path}} の変更があるかもしれません。',
  },
};
