import type { App } from '../core/context.ts';
import { NotSignedIn } from '../core/errors.ts';

/** Whether `security.prevent_login` names the user. They have a visitor's rights at most. */
export function isLoginPrevented({ settings }: App, user: string): boolean {
  const name = user.toLowerCase();
  return settings.security.prevent_login.some((one) => one.normalize().toLowerCase() === name);
}

export function checkLoginNotPrevented(app: App, user: string): void {
  if (isLoginPrevented(app, user)) throw new NotSignedIn(`The account ${user} may not log in.`);
}
