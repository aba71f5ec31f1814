import type { SessionView } from '../../../models/contracts/site.ts';
import { proveSecret } from '../../access/authenticate.ts';
import { cookiePath, sessionCookieName } from '../../access/credentials.ts';
import { publicUrl } from '../../core/address.ts';
import type { Context } from '../../core/context.ts';
import { NotSignedIn } from '../../core/errors.ts';
import { addressOf } from '../../http/caller.ts';
import { type Exchange, route } from '../../http/route.ts';
import { completeSetup, setRequireLogin } from './commands.ts';
import { loadSite } from './queries.ts';
import {
  checkMayStartSession,
  endSession,
  type Login,
  presentSession,
  startSession,
} from './sessions.ts';

async function signIn(ctx: Context, login: Login, exchange: Exchange): Promise<SessionView> {
  const { settings } = ctx.app;
  await endSession(ctx, exchange.proof);
  const { cookie, ...session } = await startSession(ctx, login);
  exchange.response.cookie(sessionCookieName(settings), cookie, {
    httpOnly: true,
    sameSite: 'lax',
    path: cookiePath(settings),
    secure: publicUrl(settings).startsWith('https:'),
    expires: session.expires,
  });
  return presentSession(ctx, { kind: 'session', ...session });
}

export const siteRoutes = [
  route('GET /session', (ctx, _input, { proof }) => {
    if (!proof) throw new NotSignedIn('You are not logged in.');
    return presentSession(ctx, proof);
  }),

  route('POST /session', async (ctx, { body }, exchange) => {
    const credentials = { user: body.username, secret: body.password };
    const proof = await proveSecret(ctx.app, credentials, addressOf(exchange.request));
    await checkMayStartSession(ctx, proof);
    return signIn(
      ctx,
      { user: proof.user, token: proof.kind === 'token' ? proof.hash : null },
      exchange,
    );
  }),

  route('DELETE /session', async (ctx, _input, { proof, response }) => {
    await endSession(ctx, proof);
    const { settings } = ctx.app;
    response.clearCookie(sessionCookieName(settings), { path: cookiePath(settings) });
    return {};
  }),

  route('POST /setup', async (ctx, { body }, exchange) => {
    const admin = await completeSetup(ctx, body);
    return signIn(ctx, { user: admin.id, token: null }, exchange);
  }),

  route('GET /site', async (ctx) => ({ site: await loadSite(ctx) })),

  route('PATCH /site', async (ctx, { body }) => {
    await setRequireLogin(ctx, body.requireLogin);
    return { site: await loadSite(ctx) };
  }),
];
