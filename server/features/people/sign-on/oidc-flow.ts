// A sign-in under way is kept in a sealed cookie, so it ends only in the browser that began it.
import { parse as parseCookies } from 'cookie';
import { cookieOptions, sessionCookieName } from '../../../access/credentials.ts';
import { publicUrl } from '../../../core/address.ts';
import { inMilliseconds } from '../../../core/clock.ts';
import type { App, Context } from '../../../core/context.ts';
import { Forbidden } from '../../../core/errors.ts';
import { originOf } from '../../../http/caller.ts';
import type { Exchange } from '../../../http/route.ts';
import { type Admitted, admit } from './admission.ts';
import { linkIdentity } from './identities.ts';
import type { Checks } from './oidc.ts';

const PURPOSE = 'oidc flow';
const FLOW_MINUTES = 15;

interface Flow {
  checks: Checks;
  /** The account that the identity is to be linked to. Null for a plain sign-in. */
  linkTo: string | null;
  expires: number;
}

function cookieName({ settings }: App): string {
  return `${sessionCookieName(settings)}-oidc`;
}

/** Returns where the browser goes next. */
export async function startOidc(
  { app }: Context,
  linkTo: string | null,
  { response }: Exchange,
): Promise<string> {
  const { authorizationRequest } = await import('./oidc.ts');
  const { url, checks } = await authorizationRequest(app, linkTo !== null);
  const expires = inMilliseconds(FLOW_MINUTES * 60_000);
  const flow: Flow = { checks, linkTo, expires: expires.getTime() };
  const sealed = await app.secrets.seal(PURPOSE, JSON.stringify(flow));
  response.cookie(cookieName(app), sealed, { ...cookieOptions(app.settings), expires });
  return url;
}

function takeFlow(app: App, query: string, { request, response }: Exchange): Flow {
  const sealed = parseCookies(request.headers.cookie ?? '')[cookieName(app)] ?? '';
  const flow: Flow | null = JSON.parse(app.secrets.tryOpen(PURPOSE, sealed) ?? 'null');
  const state = new URLSearchParams(query).get('state');
  if (flow?.checks.expectedState !== state || flow.expires < Date.now()) {
    throw new Forbidden(
      `That sign-in is over, or did not begin in this browser in the last ${FLOW_MINUTES} minutes. Start again at ${publicUrl(app.settings)}.`,
    );
  }
  response.clearCookie(cookieName(app), cookieOptions(app.settings));
  return flow;
}

/** Returns whom to sign in, or null if the flow has linked someone who is signed in already. */
export async function finishOidc(
  ctx: Context,
  query: string,
  exchange: Exchange,
): Promise<Admitted | null> {
  const { checks, linkTo } = takeFlow(ctx.app, query, exchange);
  if (linkTo !== null && linkTo !== ctx.actor.id) {
    throw new Forbidden(`You are no longer logged in as ${linkTo}, so nothing was linked.`);
  }
  const { redeemCode } = await import('./oidc.ts');
  const profile = await redeemCode(ctx.app, query, checks);
  if (linkTo === null) return admit(ctx, profile);
  await linkIdentity(ctx, profile, originOf(exchange));
  return null;
}
