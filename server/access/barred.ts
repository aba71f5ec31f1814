import type { App } from '../core/context.ts';
import { NotSignedIn } from '../core/errors.ts';

/** Whether `security.prevent_login` names the user. They have a visitor's rights at most. */
export function isBarred({ settings }: App, user: string): boolean {
  const name = user.toLowerCase();
  return settings.security.prevent_login.some((one) => one.normalize().toLowerCase() === name);
}

export function checkNotBarred(app: App, user: string): void {
  if (isBarred(app, user)) throw new NotSignedIn(`The account ${user} may not log in.`);
}
