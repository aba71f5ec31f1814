import type { Translation } from '../../en/translation.ts';

export const hostImports: Translation = {
  hostImports: {
    kind: 'プルリクエスト',
    aboutKind: 'コメント、承認、ラベルとともにレビューになります。通知は送られません。',
    kinds: {
      none: 'インポートしない',
      github: 'GitHub または GitHub Enterprise から',
      gitea: 'Gitea または Forgejo から',
    },
    token: 'トークン',
    aboutToken: 'リポジトリの読み取り権限だけで十分です。インポートが終わると破棄されます。',
    accounts: 'ここにアカウントがある人',
    aboutAccounts:
      '1 行に 1 人ずつ「移行元の名前 = ここでの名前」と書きます。他の人には引き継ぎ用のアカウントを作ります。',
    progress: 'プルリクエストをインポートしています… {{done}} 件完了。',
    resumes: 'ホストのレート制限は {{time}} に解除されます。',
    stopped: 'プルリクエストのインポートが停止しました。{{problem}}',
    menu: 'インポートのレポート',
    title: '{{url}} からのインポート',
    totals: 'インポートしたレビュー: {{reviews}} 件、コメント: {{comments}} 件。',
    omissions: 'インポートされなかったもの',
    done: '完了しました。',
    aboutCatchUp: 'その後の変更を取り込む',
    catchUp: '差分を取り込む',
    account: 'アカウント',
    newAccount: '新しいアカウント',
    claims: 'インポートされたアカウント {{account}} を引き継ぎます',
    unclaimed: '引き継ぎ前',
  },
};
