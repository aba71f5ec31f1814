// Someone whom their identity provider has removed must not keep access through their tokens,
// webhooks and display links. So those are paused.
import type { User } from '../../models/contracts/people/users.ts';
import { DAY } from '../../models/rules/durations.ts';
import { publicUrl } from '../core/address.ts';
import { now } from '../core/clock.ts';
import type { App } from '../core/context.ts';
import { DEFAULT_TOKEN_DAYS } from '../core/settings/provider-settings.ts';

function tokenDays({ settings }: App): number {
  return settings.oidc?.token_days ?? DEFAULT_TOKEN_DAYS;
}

/** An OpenID Connect provider cannot be queried, so tokens pause a while after the last sign-in. */
export function pauseTime(app: App, user: User | null): number | null {
  const identity = user?.identities?.find(({ provider }) => provider === 'oidc');
  return identity ? identity.signedIn + tokenDays(app) * DAY : null;
}

/** Why an account's tokens are paused, and who can lift that. Null if they work. */
export function pauseReason(app: App, user: User | null): string | null {
  if (!user) return null;
  if (user.identities?.some(({ removed }) => removed)) {
    return `the LDAP directory no longer admits ${user.id}. Its administrators can restore the entry.`;
  }
  const time = pauseTime(app, user);
  if (time === null || time > now()) return null;
  const remedy = app.settings.oidc
    ? `Signing in at ${publicUrl(app.settings)} resumes it.`
    : 'That is no longer set up, so an administrator must unlink it.';
  return `${user.id} has not signed in with single sign-on for ${tokenDays(app)} days. ${remedy}`;
}

/** `pauseReason` for a user id, from the current account. */
export async function findPauseReason(app: App, user: string): Promise<string | null> {
  return pauseReason(app, await (await app.authCache.now()).user(user));
}
