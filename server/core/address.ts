import type { IncomingHttpHeaders } from 'node:http';
import { isIP, isIPv6 } from 'node:net';
import { hostname } from 'node:os';
import { isWithin } from './outbound/allow-list.ts';
import type { Settings } from './settings/settings.ts';

const EVERY_INTERFACE = ['0.0.0.0', '::'];

/** Where people reach the server, without a final slash. */
export function publicUrl({ url, host, port }: Settings): string {
  if (url) return url;
  const name = EVERY_INTERFACE.includes(host) ? hostname() : host;
  return new URL(`http://${isIPv6(name) ? `[${name}]` : name}:${port}`).origin;
}

/** The path prefix of the public address, such as `/waggle`, or nothing. */
export function basePath(settings: Settings): string {
  return new URL(publicUrl(settings)).pathname.replace(/\/$/, '');
}

/** Strips the base path. A path without it, as from a proxy that strips it, is left as it is. */
export function withoutBasePath(settings: Settings, path: string): string {
  const base = basePath(settings);
  const rest = path.slice(base.length);
  if (!path.startsWith(base) || /^[^/?#]/.test(rest)) return path;
  return rest.startsWith('/') ? rest : `/${rest}`;
}

/**
 * Reads `X-Forwarded-For` from the right, up to the first untrusted hop. The rest may be forged.
 */
export function clientAddress(
  { trusted_proxies }: Settings,
  peer: string,
  headers: IncomingHttpHeaders,
): string {
  const hops = String(headers['x-forwarded-for'] ?? '').split(',');
  let address = peer;
  for (const hop of hops.map((one) => one.trim()).reverse()) {
    if (!isIP(hop) || !isWithin(trusted_proxies, address)) break;
    address = hop;
  }
  return address;
}

export function isReachableByOthers(settings: Settings): boolean {
  return !/^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(publicUrl(settings)).hostname);
}

/** Whether a request comes from one of Waggle's own pages, or from no page at all. */
export function isOwnOrigin(
  settings: Settings,
  { origin, host }: { origin?: string; host?: string },
): boolean {
  if (origin === undefined || origin === new URL(publicUrl(settings)).origin) return true;
  return origin === `http://${host}` || origin === `https://${host}`;
}
