import type { z } from 'zod';
import { calls } from '../../../models/contracts/calls.ts';
import type { SessionView } from '../../../models/contracts/people/site.ts';
import { publicUrl } from '../../core/address.ts';
import { Forbidden, InvalidInput, NotOffered, NotSignedIn } from '../../core/errors.ts';
import { basicLogin } from '../../http/caller.ts';
import { type Context, type Exchange, type Route, routeWith } from '../../http/route.ts';
import { native } from '../shared/native.ts';

const Login = calls['POST /session'].body;

/** A token counts as both factors, so a program is never asked for a second one. */
const NO_SECOND_FACTOR = 'No second factor is needed: a token stands for it.';

function sessionReply({ user: [user], csrf }: SessionView): object {
  return { isValid: user !== undefined, messages: [], user: user ?? false, csrf };
}

function asksForCode(error: unknown): boolean {
  return error instanceof InvalidInput && error.problems.some(({ field }) => field === 'code');
}

async function logIn(
  ctx: Context,
  given: Partial<z.infer<typeof Login>>,
  exchange: Exchange,
): Promise<SessionView> {
  const basic = basicLogin(ctx.app, exchange.request);
  const { username = basic.username, password = basic.password } = given;
  if (!username || !password) throw new NotSignedIn('Give a username and a password or token.');
  try {
    return await native('POST /session', ctx, { body: { ...given, username, password } }, exchange);
  } catch (error) {
    // Swarm's clients have no field for a code, and take only 401 for a login that failed.
    if (given.code === undefined && asksForCode(error)) {
      throw new NotSignedIn(
        `${username} has a second factor. Use a personal token from the Account page in place of the password.`,
      );
    }
    // CI servers log in only to test their token. A token that may not start a session gets no
    // cookie.
    const isProven = username === basic.username && password === basic.password;
    if (!(error instanceof Forbidden && isProven)) throw error;
    return native('GET /session', ctx, {}, exchange);
  }
}

function loginRoute(name: string): Route {
  const contract = { summary: 'Log in', open: true, body: Login.partial() } as const;
  return routeWith(name, contract, async (ctx, { body }, exchange) =>
    sessionReply(await logIn(ctx, body, exchange)),
  );
}

function logoutRoute(name: string): Route {
  return routeWith(name, { summary: 'Log out', open: true }, async (ctx, _input, exchange) => {
    await native('DELETE /session', ctx, {}, exchange);
    return { isValid: true, messages: [] };
  });
}

/** Some clients leave out `login/`. */
function secondFactorRoutes(method: string, step: string): Route[] {
  const contract = { summary: 'Learn that no second factor is needed', open: true } as const;
  return ['/login/', '/'].map((folder) =>
    routeWith(`${method} ${folder}${step}`, contract, async ({ actor }) =>
      actor.id === null
        ? { isValid: false, code: 401, error: 'Log in first.' }
        : { results: NO_SECOND_FACTOR, option: [], code: 200 },
    ),
  );
}

export const sessionRoutes = [
  loginRoute('POST /login'),
  loginRoute('POST /session'),
  logoutRoute('POST /logout'),
  logoutRoute('DELETE /session'),

  routeWith(
    'GET /session',
    { summary: 'Who is logged in', open: true },
    async (ctx, _input, exchange) =>
      sessionReply(
        exchange.proof ? await native('GET /session', ctx, {}, exchange) : { user: [], csrf: null },
      ),
  ),

  ...secondFactorRoutes('GET', 'listmethods'),
  ...secondFactorRoutes('POST', 'initauth'),
  ...secondFactorRoutes('GET', 'checkauth'),
  ...secondFactorRoutes('POST', 'checkauth'),

  routeWith('POST /login/saml', { summary: 'Refuse SAML', open: true }, () => {
    throw new NotOffered('Waggle has no SAML login. Send a personal token as the ticket.');
  }),

  routeWith('GET /servers', { summary: 'Name the server' }, async ({ app }) => {
    const { hostname, port, protocol } = new URL(publicUrl(app.settings));
    const usual = protocol === 'https:' ? 443 : 80;
    return { servers: { waggle: { port: `${hostname}:${port || usual}` } } };
  }),
];
