import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { HOUR } from '../../../models/rules/durations.ts';

const CLIENT = { client_id: 'waggle', client_secret: 'a s3cret: with-odd_signs.' };

const FORM = `<form method="post"><input name="account" aria-label="Account"><button>Sign in</button></form>`;

/** The oidc-provider package on loopback. Its sign-in page takes any of `accounts` at their word. */
export async function startIdentityProvider() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  const issuer = `http://127.0.0.1:${port}`;
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  /** Claims by subject. */
  const accounts = {};

  async function interact(provider, request, response) {
    const { params } = await provider.interactionDetails(request, response);
    if (request.method === 'GET') return response.setHeader('Content-Type', 'text/html').end(FORM);

    const accountId = new URLSearchParams(await text(request)).get('account');
    if (!accounts[accountId]) {
      const refusal = { error: 'access_denied', error_description: 'No such account.' };
      return provider.interactionFinished(request, response, refusal);
    }
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  return {
    accounts,
    host: `127.0.0.1:${port}`,
    settings: { issuer, ...CLIENT, name: 'Hive ID', scopes: ['profile', 'email', 'groups'] },

    /** Starts to answer, for the Waggle servers at these addresses. */
    serve(urls: string[], configuration = {}) {
      const provider = new Provider(issuer, {
        clients: [{ ...CLIENT, redirect_uris: urls.map((url) => `${url}/login/oidc`) }],
        claims: {
          profile: ['name', 'preferred_username'],
          email: ['email', 'email_verified'],
          groups: ['groups', 'realm'],
        },
        findAccount: (_ctx, sub) => ({ accountId: sub, claims: () => ({ sub, ...accounts[sub] }) }),
        features: { devInteractions: { enabled: false } },
        jwks: { keys: [privateKey.export({ format: 'jwk' })] },
        pkce: { required: () => true },
        ttl: { AccessToken: HOUR, Grant: HOUR, IdToken: HOUR, Interaction: HOUR, Session: HOUR },
        ...configuration,
      });
      const answer = provider.callback();
      server
        .removeAllListeners('request')
        .on('request', (request, response) =>
          request.url.startsWith('/interaction/')
            ? interact(provider, request, response)
            : answer(request, response),
        );
    },

    /** Takes requests and answers none. */
    hang: () => server.removeAllListeners('request'),

    async stop() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },

    /** Takes a browser through the provider as `account`, and returns the query it comes back with. */
    async pass(browser, start: string, account: string) {
      let url = new URL(start);
      while (url.origin === issuer) {
        const form = url.pathname.startsWith('/interaction/') ? { account } : undefined;
        const response = await browser.visit(url.href, form);
        const next = response.headers.get('location');
        if (!next) throw new Error(`The provider stopped at ${url}: ${await response.text()}`);
        url = new URL(next, url);
      }
      return url.search;
    },
  };
}
