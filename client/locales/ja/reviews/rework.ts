import type { Translation } from '../../en/translation.ts';

export const rework: Translation = {
  update: {
    ontoBranch: '{{branch}} の最新に合わせる',
    ontoParent: '土台のコミットの最新に合わせる',
    about: '同じ変更を新しいファイルに適用したバージョンを作ります。投票と承認は維持されます。',
    resolve: '解消する…',
    title: '競合を解消する',
    files: '次のファイルが競合しています:',
    fetch: '手元のクローンでレビューをフェッチし、リベースします:',
    push: '競合を解消してリベースを終えたら、プッシュします:',
    pushStack: '手元のクローンでスタックをリベースして競合を解消し、もう一度プッシュします:',
  },
  stack: { title: 'スタック', parent: '土台のコミット' },
  target: {
    about:
      'このレビュー自身のコミットとコメントは引き継がれます。投票、承認、テスト結果は引き継がれません。',
    aboutStack: 'このレビューの上に積まれたレビューも一緒に移動します。',
    branch: 'コミット先',
    change: 'ブランチを変更',
  },
  copies: {
    menu: 'リバートまたはチェリーピック',
    revert: {
      action: 'リバート',
      about: 'この変更を取り消すレビューを作ります。コミットするまで何も変わりません。',
      branch: '対象ブランチ',
    },
    'cherry-pick': {
      action: 'チェリーピック',
      about: '選んだブランチごとに、この変更を適用するレビューを作ります。',
      branch: '適用先ブランチ',
    },
    start_other: 'レビューを {{count}} 件開始',
    done: '完了',
  },
  relations: {
    overlaps: '競合するレビュー',
    noOverlaps: 'なし',
    noneFound: '見つかりません',
    reviews_other: 'レビュー {{ids}}',
    reviewCount: '{{count}} 件',
    aboutOverlaps: '後からコミットする側で、競合の解消が必要になります。',
    unchecked_other: '同じファイルを変更する古いレビュー {{count}} 件は確認していません。',
    releases: '反映先',
    noReleases: 'ブランチもタグもありません',
    branches: 'ブランチ',
    tags: 'タグ (古い順)',
    asCopy: 'チェリーピック',
    more: 'ほか {{count}} 件',
    retry: '読み込めませんでした。再試行',
  },
  suggested: {
    add: '{{id}} をレビュアーに追加',
    offer: '候補 {{count}} 件',
    files_other: '{{count}} ファイルのオーナー',
    lines_other: '{{count}} 行の最終更新者',
  },
};
