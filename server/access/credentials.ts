import type { IncomingHttpHeaders } from 'node:http';
import { parse as parseCookies } from 'cookie';
import { basePath } from '../core/address.ts';
import type { Settings } from '../core/settings.ts';

export type Credentials =
  /** `secret` is a password or a personal token. */
  { kind: 'basic'; user: string; secret: string } | { kind: 'cookie'; secret: string };

/** Browsers share cookies between ports, so two servers on one machine need two names. */
export function sessionCookieName({ url, port }: Settings): string {
  return url ? 'waggle' : `waggle-${port}`;
}

/** Other sites behind the same proxy are not sent the cookie. */
export function cookiePath(settings: Settings): string {
  return basePath(settings) || '/';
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
  const secret = parseCookies(headers.cookie ?? '')[sessionCookieName(settings)];
  return secret ? { kind: 'cookie', secret } : null;
}
