import type { IncomingHttpHeaders } from 'node:http';
import { parse as parseCookies } from 'cookie';
import type { CookieOptions } from 'express';
import { basePath, publicUrl } from '../core/address.ts';
import type { Settings } from '../core/settings/settings.ts';
import { TOKEN_PREFIX } from './secrets.ts';

export type Credentials =
  /** `secret` is a password or a personal token. */
  | { kind: 'basic'; user: string; secret: string }
  | { kind: 'bearer'; secret: string }
  | { kind: 'cookie'; secret: string };

/** Browsers share cookies between ports, so two servers on one machine need two names. */
export function sessionCookieName({ url, port }: Settings): string {
  return url ? 'waggle' : `waggle-${port}`;
}

export function cookieOptions(settings: Settings): CookieOptions {
  return {
    httpOnly: true,
    sameSite: 'lax',
    // Other sites behind the same proxy are not sent the cookie.
    path: basePath(settings) || '/',
    secure: publicUrl(settings).startsWith('https:'),
  };
}

export function readCredentials(
  settings: Settings,
  headers: IncomingHttpHeaders,
): Credentials | null {
  const basic = /^Basic\s+(.*)$/i.exec(headers.authorization ?? '')?.[1];
  if (basic !== undefined) {
    const [user = '', ...secret] = Buffer.from(basic, 'base64').toString().split(':');
    return { kind: 'basic', user, secret: secret.join(':') };
  }
  // A proxy in front may send a bearer token of its own, beside the cookie.
  const bearer = /^Bearer\s+(\S+)/i.exec(headers.authorization ?? '')?.[1];
  if (bearer?.startsWith(TOKEN_PREFIX)) return { kind: 'bearer', secret: bearer };
  const secret = parseCookies(headers.cookie ?? '')[sessionCookieName(settings)];
  return secret ? { kind: 'cookie', secret } : null;
}
