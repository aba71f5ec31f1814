import { originOf } from '../../../http/caller.ts';
import { route } from '../../../http/route.ts';
import { presentUser } from '../users/index.ts';
import { loadSignOn } from './account.ts';
import { linkLdap, loadLinkable, unlinkIdentity } from './identities.ts';
import { admitNewcomer, dismissNewcomer, listNewcomers } from './newcomers.ts';
import { startOidc } from './oidc-flow.ts';
import {
  beginSecondFactor,
  confirmSecondFactor,
  removeSecondFactor,
  renewRecoveryCodes,
} from './second-factor.ts';

/** The calls that start a session are in the `site` feature. */
export const signOnRoutes = [
  route('GET /users/:id/sign-on', (ctx, { params }) => loadSignOn(ctx, params.id)),

  route('GET /newcomers', async (ctx) => ({ newcomers: await listNewcomers(ctx) })),

  route('POST /newcomers/:id/admit', async (ctx, { params }) => ({
    users: [presentUser(ctx.actor, await admitNewcomer(ctx, params.id))],
  })),

  route('DELETE /newcomers/:id', async (ctx, { params }) => {
    await dismissNewcomer(ctx, params.id);
    return {};
  }),

  route('POST /second-factor', (ctx, { body }, exchange) =>
    beginSecondFactor(ctx, body, originOf(exchange)),
  ),

  route('POST /second-factor/confirm', async (ctx, { body }, exchange) => ({
    recoveryCodes: await confirmSecondFactor(ctx, body.code, originOf(exchange)),
  })),

  route('POST /second-factor/recovery-codes', async (ctx, { body }, exchange) => ({
    recoveryCodes: await renewRecoveryCodes(ctx, body, originOf(exchange)),
  })),

  route('DELETE /users/:id/second-factor', async (ctx, { params, body }, exchange) => {
    await removeSecondFactor(ctx, params.id, body, originOf(exchange));
    return {};
  }),

  route('POST /session/oidc', async (ctx, _input, exchange) => ({
    url: await startOidc(ctx, null, exchange),
  })),

  route('POST /identities/oidc', async (ctx, { body }, exchange) => {
    const { id } = await loadLinkable(ctx, 'oidc', body, originOf(exchange));
    return { url: await startOidc(ctx, id, exchange) };
  }),

  route('POST /identities/ldap', async (ctx, { body }, exchange) => {
    await linkLdap(ctx, body, originOf(exchange));
    return {};
  }),

  route('DELETE /users/:id/identities/:provider', async (ctx, { params, body }, exchange) => {
    await unlinkIdentity(ctx, params, body, originOf(exchange));
    return {};
  }),
];
