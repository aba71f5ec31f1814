import { now } from '../../../core/clock.ts';
import type { App } from '../../../core/context.ts';
import { Forbidden } from '../../../core/errors.ts';
import type { OidcSettings } from '../../../core/settings/provider-settings.ts';
import { nameOf, type Profile, settingsOf, usesGroups } from './provider.ts';

export type Claims = Record<string, unknown> & { iss: string; sub: string };

/** A name with dots is a claim of that name, or else a path such as `realm_access.roles`. */
function claimAt(claims: unknown, name: string): unknown {
  if (typeof claims !== 'object' || claims === null) return undefined;
  if (Object.hasOwn(claims, name)) return Reflect.get(claims, name);
  const [first = '', ...rest] = name.split('.');
  return rest.length > 0 ? claimAt(claimAt(claims, first), rest.join('.')) : undefined;
}

function textAt(claims: Claims, name: string): string | undefined {
  const value = claimAt(claims, name);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function lacksClaims(oidc: OidcSettings, claims: Claims): boolean {
  const wanted = ['name', 'email', oidc.username_claim];
  if (usesGroups(oidc)) wanted.push(oidc.groups_claim);
  if (oidc.allowed_domains.length > 0) wanted.push('email_verified');
  return wanted.some((name) => claimAt(claims, name) === undefined);
}

/** A provider omits an empty claim. For one that is too long, Entra ID sends only a reference. */
function groupsIn({ settings }: App, claims: Claims): unknown[] {
  const oidc = settingsOf(settings, 'oidc');
  const groups = claimAt(claims, oidc.groups_claim);
  if (groups === undefined && usesGroups(oidc) && claimAt(claims._claim_names, oidc.groups_claim)) {
    throw new Forbidden(
      `${nameOf(settings, 'oidc')} did not send your groups, perhaps because there are too many. It must send those that Waggle maps.`,
    );
  }
  return [groups ?? []].flat();
}

export function profileFrom(app: App, claims: Claims): Profile {
  const { username_claim } = settingsOf(app.settings, 'oidc');
  const groups = groupsIn(app, claims);
  // Commits are credited by address, so it must be verified. Some providers send this flag as text.
  const email = String(claims.email_verified) === 'false' ? undefined : textAt(claims, 'email');
  return {
    identity: {
      provider: 'oidc',
      // A subject is unique only within its issuer.
      subject: `${claims.iss} ${claims.sub}`,
      name: textAt(claims, username_claim) ?? email ?? claims.sub,
      signedIn: now(),
    },
    fullName: textAt(claims, 'name'),
    email,
    isVerified: String(claims.email_verified) === 'true',
    isIn: (group) => groups.includes(group),
  };
}
