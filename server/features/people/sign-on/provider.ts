import type { Identity, Provider } from '../../../../models/contracts/people/users.ts';
import type { App } from '../../../core/context.ts';
import { Conflict, messageOf, Unavailable } from '../../../core/errors.ts';
import type { ProviderSettings } from '../../../core/settings/provider-settings.ts';
import type { Settings } from '../../../core/settings/settings.ts';

/** A provider's profile of someone who has just authenticated. */
export interface Profile {
  identity: Identity;
  fullName: string | undefined;
  email: string | undefined;
  /** Whether the provider says that the address is theirs. Many let people type any. */
  isVerified: boolean;
  isIn(group: string): boolean;
}

const PROTOCOLS = { oidc: 'OpenID Connect', ldap: 'LDAP' };

export function settingsOf<Kind extends Provider>(
  settings: Settings,
  provider: Kind,
): NonNullable<Settings[Kind]> {
  const found = settings[provider];
  if (!found) throw new Conflict(`${PROTOCOLS[provider]} is not set up on this server.`);
  return found;
}

function hostOf(settings: Settings, provider: Provider): string {
  const found = settingsOf(settings, provider);
  return new URL('issuer' in found ? found.issuer : found.url).host;
}

export function nameOf(settings: Settings, provider: Provider): string {
  return settingsOf(settings, provider).name ?? hostOf(settings, provider);
}

export function providerNames(settings: Settings): Record<Provider, string | null> {
  return {
    oidc: settings.oidc ? nameOf(settings, 'oidc') : null,
    ldap: settings.ldap ? nameOf(settings, 'ldap') : null,
  };
}

export function usesGroups({ allowed_groups, admin_groups, groups }: ProviderSettings): boolean {
  return allowed_groups.length + admin_groups.length + groups.length > 0;
}

/** The innermost message, since `fetch` says no more than "fetch failed". */
export function causeOf(error: unknown): string {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  if (error instanceof Error && error.cause instanceof Error) return causeOf(error.cause);
  return messageOf(error);
}

/** Logs a provider's failure, and words it for whoever is signing in. */
export function outage({ settings, log }: App, provider: Provider, reason: string): Unavailable {
  const { name } = settingsOf(settings, provider);
  const host = hostOf(settings, provider);
  log.warn({ provider, host, reason }, 'An identity provider failed');
  const who = name ? `${name} (${host})` : host;
  return new Unavailable(
    `Waggle cannot sign anyone in through ${who}: ${reason.trim().replace(/\.$/, '')}. Accounts with a password of their own still work.`,
  );
}
