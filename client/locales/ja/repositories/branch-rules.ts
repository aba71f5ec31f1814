import type { Translation } from '../../en/translation.ts';

export const branchRules: Translation = {
  branchRules: {
    menu: 'ブランチルール',
    title: '{{name}} のブランチルール',
    about:
      'ルールのあるブランチには、レビュー済みで反対票のない変更だけが入ります。タグを移動・削除できるのは、タグルールで指定しない限り管理者だけです。',
    ruleFor: '{{name}} のルール',
    branch: 'ブランチまたはパターン',
    approvals: '承認数',
    tests: '成功が必要なテスト',
    noTests: 'なし',
    owners: '変更された各ファイルの CODEOWNERS が承認する',
    resolved: 'すべてのスレッドが解決済みである',
    strategy: '既定のコミット方法',
    anyStrategy: '指定なし',
    bypassers: {
      title: '理由を添えてバイパスできる人',
      administrators: '管理者',
      chosen: '指定した人のみ',
      label: 'バイパスできる人',
      about: '空にすると誰もバイパスできません。',
    },
    tag: 'タグまたはパターン',
    movers: '移動・削除できる人',
    add: 'ブランチルールを追加',
    addForTags: 'タグルールを追加',
    remove: '{{name}} のルールを削除',
    newTest: {
      open: '新しいテストを定義',
      name: 'テスト名',
      url: 'ランナーのアドレス',
      aboutUrl: '取得する対象と結果の報告先を、Waggle が JSON で送信します。',
      add: 'テストを追加',
      discard: '破棄',
    },
    needs: {
      sentence: '{{branch}} には{{list}}が必要',
      review: 'レビュー',
      approvals_other: '承認 {{count}} 件',
      tests_other: 'テスト {{count}} 件の成功',
      owners: 'コードオーナーの承認',
      resolved: 'スレッドの解決',
    },
    protected: '{{branches}} は書き換えも削除もできません',
    offer: '{{branch}} でレビューを必須にする',
    forNewDepot: 'main にはレビューと承認 1 件を必須にする',
    aboutNewDepot:
      '既定のブランチが別の名前ならそのブランチに適用します。最初のプッシュと、アカウントが自分だけの間のプッシュは制限されません。',
    unaccepted:
      '最新の変更は {{name}} によるものです。その承認は作成者が受け入れると有効になります。',
    accept: 'バージョン {{version}} を受け入れる',
    bypass: {
      offer: 'ルールをバイパス',
      title: '{{branch}} のルールをバイパス',
      reason: '理由',
      aboutReason: 'レビューに表示され、監査ログに残ります。',
      action: 'バイパスしてコミット',
      done: '{{name}} がブランチルールをバイパスしました: {{reason}}',
    },
  },
};
