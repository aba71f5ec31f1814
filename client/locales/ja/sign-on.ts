import type { Translation } from '../translation.ts';

export const signOn: Translation = {
  signOn: {
    logInWith: '{{name}} でログイン',
    or: 'またはパスワードで',
    aboutDirectory: '{{name}} のユーザー名とパスワードを使えます。',
    returning: 'ログインしています',
    failed: '完了できませんでした',
    back: 'Waggle に戻る',
    code: 'コード',
    aboutCode: '認証アプリのコード、またはリカバリーコードを入力します。',
    passwordSet: '新しいパスワードを設定しました。このパスワードでログインしてください。',
    menu: 'ログイン方法',
    hasPassword: 'Waggle のパスワードがあります',
    hasNoPassword: 'Waggle のパスワードはありません',
    protocols: { oidc: 'OpenID Connect', ldap: 'LDAP' },
  },
  secondFactor: {
    title: '2 要素認証',
    about:
      'パスワードに加えて、認証アプリのコードを使います。Git やスクリプトにはトークンが必要になります。',
    app: '認証アプリ',
    off: 'オフ',
    on_other: 'オン（リカバリーコードは残り {{count}} 個）',
    setUp: '設定',
    setUpTitle: '2 要素認証を設定',
    aboutSetUp:
      '他のすべての端末からログアウトします。Git やスクリプトではパスワードを使えなくなります。',
    scan: '認証アプリで読み取るか、キーを入力してください。',
    qrCode: 'キーの QR コード',
    aboutFirstCode: 'アプリに表示されている 6 桁の数字です。',
    turnOn: 'オンにする',
    turnOff: 'オフにする',
    turnOffTitle: '2 要素認証をオフにしますか？',
    aboutTurnOff: 'パスワードだけでログインできるようになります。',
    renew: 'リカバリーコードを再発行',
    aboutRenew: '現在のコードは使えなくなります。',
    recoveryCodes: 'リカバリーコード',
    aboutRecoveryCodes:
      '各コードで一度だけ、アプリなしでログインできます。表示されるのは今だけなので、安全な場所に保管してください。',
    saved: '保管しました',
  },
  identities: {
    title: 'シングルサインオン',
    about: '組織のアカウントでログインします。Git やスクリプトにはトークンが必要になります。',
    linkedAs: '{{name}} と連携済み',
    notLinked: '未連携',
    link: '連携',
    linkTitle: '{{name}} と連携',
    aboutLink:
      '他のすべての端末からログアウトします。Git やスクリプトではパスワードを使えなくなります。',
    username: '{{name}} のユーザー名',
    password: '{{name}} のパスワード',
    unlink: '連携を解除',
    unlinkTitle: '{{name}} との連携を解除しますか？',
    aboutUnlink: 'この方法ではログインできなくなり、他のすべての端末からログアウトします。',
  },
  disabling: {
    mark: '無効',
    disable: '無効にする',
    enable: '有効にする',
    disableTitle: '{{id}} を無効にしますか？',
    enableTitle: '{{id}} を有効にしますか？',
    aboutDisable:
      'すべての端末からすぐにログアウトし、トークンは失効して元に戻せません。レビューとコメントは残ります。',
    aboutEnable: 'アカウントを再び使えるようになります。トークンは作り直す必要があります。',
  },
};
