// The proxy that the environment names, read as curl reads it, so that Waggle and Git agree.
import { isLoopback, isWithin } from './allow-list.ts';

function variable(name: string): string {
  return process.env[name.toLowerCase()] || process.env[name] || '';
}

/** An IPv6 address has no brackets. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

function isExempt(url: URL): boolean {
  const host = hostOf(url);
  const entries = variable('NO_PROXY')
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  if (isLoopback(host) || entries.includes('*') || isWithin(entries, host)) return true;
  return entries.some((entry) => {
    const domain = `.${entry.replace(/^\*?\./, '')}`;
    return `.${host}`.endsWith(domain) || `.${url.host}`.endsWith(domain);
  });
}

/** Null if the address is reached directly. */
export function proxyFor(url: URL): string | null {
  const proxy = variable(url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  if (!proxy || isExempt(url)) return null;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** `fetch`, through that proxy. Only for an address that whoever runs the program has chosen. */
export async function fetchByProxy(address: string, init: RequestInit = {}): Promise<Response> {
  const uri = proxyFor(new URL(address));
  if (!uri) return fetch(address, init);
  const undici = await import('undici');
  // Without pipelining, the connection ends with its one request.
  const dispatcher = new undici.ProxyAgent({ uri, proxyTunnel: false, pipelining: 0 });
  const reply = await undici.fetch(address, { ...(init as object), dispatcher });
  const { status, headers, body } = reply;
  return new Response(body as ReadableStream | null, { status, headers: [...headers] });
}
