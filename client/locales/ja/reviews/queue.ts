import type { Translation } from '../../en/translation.ts';

export const queue: Translation = {
  commitQueue: {
    title: 'コミットキュー',
    empty: '待機中のレビューはありません。',
    aboutEmpty:
      'ブロックするテストのあるレビューは、コミットすると、実際に取り込まれるファイルでテストが成功するまでここで待機します。',
    columns: { place: '順番', review: 'レビュー', wait: '取り込みまで', actions: '操作' },
    states: {
      waiting: '待機中',
      testing: 'テスト中',
      passed: '成功',
      failing: '失敗',
      conflicting: '競合',
    },
    about: {
      waiting: 'テストの開始を待っています。',
      testing: 'テストを実行しています。',
      passed: 'テストに成功し、前のレビューを待っています。',
      next: 'テストに成功し、次に取り込まれます。',
      overdue: 'テストに前回より大幅に時間がかかっています。',
      outage: '障害のためキューは止まっています。解消すると自動的に再開します。',
      failing:
        '前のレビューと合わせたテストに失敗しました。前のどれかが失敗すれば再テストされます。',
      conflicting: '前のレビューと競合しています。そのレビューが失敗した場合だけキューに残ります。',
    },
    wait: {
      unknown: '不明',
      overdue: '遅延中',
      soon: '1 分以内',
      minutes_other: '約 {{count}} 分',
      hours_other: '約 {{count}} 時間',
    },
    queued: 'コミットキューに入っています。',
    place: 'コミットキューの {{count}} 件中 {{place}} 番目です。',
    landsIn: '取り込みまで{{wait}}の見込みです。',
    leave: 'キューから外す',
    remove: 'レビュー {{id}} をキューから外す',
    toFront: 'レビュー {{id}} を先頭に移動',
    commitStack: 'ここまでコミット',
    seeRun: 'テスト実行を開く',
  },
};
