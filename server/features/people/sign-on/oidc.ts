// The authorization code flow of OpenID Connect, with PKCE, a state and a nonce.
import * as client from 'openid-client';
import { publicUrl } from '../../../core/address.ts';
import type { App } from '../../../core/context.ts';
import { Forbidden } from '../../../core/errors.ts';
import { fetchByProxy } from '../../../core/outbound/proxy.ts';
import type { OidcSettings } from '../../../core/settings/provider-settings.ts';
import { type Claims, lacksClaims, profileFrom } from './oidc-claims.ts';
import { causeOf, nameOf, outage, type Profile, settingsOf } from './provider.ts';

/** What the provider's answer is checked against. */
export interface Checks {
  expectedState: string;
  expectedNonce: string;
  pkceCodeVerifier: string;
}

function redirectUri(app: App): string {
  return `${publicUrl(app.settings)}/login/oidc`;
}

/**
 * Sends the client secret in the body if the provider allows that, since providers disagree on how
 * a Basic header is escaped.
 */
function clientAuth({ client_secret, auth_method }: OidcSettings): client.ClientAuth {
  if (client_secret === undefined) return client.None();
  return (server, ...request) => {
    const offered = auth_method ? [auth_method] : server.token_endpoint_auth_methods_supported;
    const inBody = offered?.includes('client_secret_post');
    const method = inBody ? client.ClientSecretPost : client.ClientSecretBasic;
    return method(client_secret)(server, ...request);
  };
}

/** Discovery runs each time, so that nobody is redirected to a provider that is down. */
function discover(oidc: OidcSettings): Promise<client.Configuration> {
  const issuer = new URL(oidc.issuer);
  return client.discovery(issuer, oidc.client_id, undefined, clientAuth(oidc), {
    timeout: oidc.timeout_seconds,
    [client.customFetch]: (url, init) => fetchByProxy(url, init as RequestInit),
    execute: issuer.protocol === 'http:' ? [client.allowInsecureRequests] : [],
  });
}

function reasonFor(error: unknown): string {
  if (error instanceof client.ResponseBodyError) {
    return `it answered "${error.error_description ?? error.error}"`;
  }
  if (error instanceof client.WWWAuthenticateChallengeError) {
    return 'it does not accept oidc.client_id, oidc.client_secret or oidc.auth_method';
  }
  if (error instanceof Error && error.cause instanceof Response) {
    return `it answered with the status ${error.cause.status}, and not as OpenID Connect asks`;
  }
  return causeOf(error);
}

async function withProvider<Result>(
  app: App,
  work: (config: client.Configuration, oidc: OidcSettings) => Promise<Result>,
): Promise<Result> {
  const oidc = settingsOf(app.settings, 'oidc');
  try {
    return await work(await discover(oidc), oidc);
  } catch (error) {
    if (!(error instanceof client.AuthorizationResponseError)) {
      throw outage(app, 'oidc', reasonFor(error));
    }
    const reason = error.error_description ?? error.error;
    throw new Forbidden(`${nameOf(app.settings, 'oidc')} did not sign you in: ${reason}`);
  }
}

/** Where to send the browser. With `isFresh`, the provider must authenticate the user again. */
export function authorizationRequest(
  app: App,
  isFresh: boolean,
): Promise<{ url: string; checks: Checks }> {
  return withProvider(app, async (config, { scopes }) => {
    const checks = {
      expectedState: client.randomState(),
      expectedNonce: client.randomNonce(),
      pkceCodeVerifier: client.randomPKCECodeVerifier(),
    };
    const { href } = client.buildAuthorizationUrl(config, {
      redirect_uri: redirectUri(app),
      scope: [...new Set(['openid', ...scopes])].join(' '),
      state: checks.expectedState,
      nonce: checks.expectedNonce,
      code_challenge: await client.calculatePKCECodeChallenge(checks.pkceCodeVerifier),
      code_challenge_method: 'S256',
      ...(isFresh && { prompt: 'login' }),
    });
    return { url: href, checks };
  });
}

/** Exchanges the authorization code for the user's profile. */
export async function redeemCode(app: App, query: string, checks: Checks): Promise<Profile> {
  const claims = await withProvider(app, async (config, oidc): Promise<Claims> => {
    const callback = Object.assign(new URL(redirectUri(app)), { search: query });
    const tokens = await client.authorizationCodeGrant(config, callback, checks);
    const signed = tokens.claims();
    if (!signed) throw new Error('it sent no ID token');
    // In this flow a provider may keep everything but `sub` for its UserInfo endpoint.
    if (!lacksClaims(oidc, signed) || !config.serverMetadata().userinfo_endpoint) return signed;
    return { ...(await client.fetchUserInfo(config, tokens.access_token, signed.sub)), ...signed };
  });
  return profileFrom(app, claims);
}
