import type { SessionView } from '../../../../models/contracts/people/site.ts';
import { cookieOptions, sessionCookieName } from '../../../access/credentials.ts';
import type { Context } from '../../../core/context.ts';
import { NotSignedIn } from '../../../core/errors.ts';
import { addressOf } from '../../../http/caller.ts';
import { type Exchange, route } from '../../../http/route.ts';
import { finishOidc } from '../sign-on/index.ts';
import { endSession } from '../users/index.ts';
import { completeSetup, setRequireLogin } from './commands.ts';
import { loadSite } from './queries.ts';
import { checkLogin, type Login, presentSession, startSession } from './sessions.ts';

async function signIn(ctx: Context, login: Login, exchange: Exchange): Promise<SessionView> {
  const { settings } = ctx.app;
  await endSession(ctx, exchange.proof);
  const { cookie, ...session } = await startSession(ctx, login);
  exchange.response.cookie(sessionCookieName(settings), cookie, {
    ...cookieOptions(settings),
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
    const login = await checkLogin(ctx, body, addressOf(exchange.request));
    return signIn(ctx, login, exchange);
  }),

  route('POST /session/oidc/finish', async (ctx, { body }, exchange) => {
    const admitted = await finishOidc(ctx, body.query, exchange);
    if (!admitted) return presentSession(ctx, exchange.proof);
    return signIn(ctx, { user: admitted.user.id, token: null, hours: admitted.hours }, exchange);
  }),

  route('DELETE /session', async (ctx, _input, { proof, response }) => {
    await endSession(ctx, proof);
    const { settings } = ctx.app;
    response.clearCookie(sessionCookieName(settings), cookieOptions(settings));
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
