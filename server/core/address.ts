import { isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import type { Settings } from './settings.ts';

const EVERY_INTERFACE = ['0.0.0.0', '::'];

/** Where people reach the server, without a final slash. */
export function publicUrl({ url, host, port }: Settings): string {
  if (url) return url;
  const name = EVERY_INTERFACE.includes(host) ? hostname() : host;
  return new URL(`http://${isIPv6(name) ? `[${name}]` : name}:${port}`).origin;
}

export function isReachableByOthers(settings: Settings): boolean {
  return !/^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(publicUrl(settings)).hostname);
}

/** Whether a request comes from one of Waggle's own pages, or from no page at all. */
export function isOwnOrigin(
  settings: Settings,
  { origin, host }: { origin?: string; host?: string },
): boolean {
  if (origin === undefined || origin === publicUrl(settings)) return true;
  return origin === `http://${host}` || origin === `https://${host}`;
}
