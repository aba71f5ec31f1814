// How a request reaches another server: to an address that was checked, directly or by a proxy.
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import type { RequestOptions } from 'node:https';
import { isIP } from 'node:net';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { Forbidden } from '../errors.ts';
import { type OutboundPolicy, permits, permitsName } from './allow-list.ts';
import { hostOf, proxyFor } from './proxy.ts';

type Addresses = [LookupAddress, ...LookupAddress[]];

async function permittedAddresses(host: string, policy: OutboundPolicy): Promise<Addresses> {
  const found = await lookup(host, { all: true });
  const [first, ...others] = found.filter(({ address }) => permits(policy, host, address));
  if (first) return [first, ...others];
  const isPrivate = found.some(({ address }) =>
    permits({ ...policy, isTrusted: true }, host, address),
  );
  throw new Forbidden(
    isPrivate
      ? 'Its address is private, and is not on the outbound allow-list. Only calls that an administrator saved go there.'
      : 'The outbound allow-list does not permit its address.',
  );
}

function byName(url: URL, proxy: string | null): RequestOptions {
  if (!proxy) return { agent: false };
  return { agent: new (url.protocol === 'https:' ? HttpsProxyAgent : HttpProxyAgent)(proxy) };
}

/**
 * The options of a request on a connection of its own. It goes to the very address that was checked,
 * which defeats DNS rebinding. Without a policy, nothing is checked.
 */
export async function routeTo(url: URL, policy: OutboundPolicy | null): Promise<RequestOptions> {
  const host = hostOf(url);
  const proxy = proxyFor(url);
  // Behind a proxy this machine may be unable to resolve a name, and need not if it is permitted.
  if (!policy || (proxy && !isIP(host) && permitsName(policy, host))) return byName(url, proxy);

  const addresses = await permittedAddresses(host, policy);
  const [{ address, family }] = addresses;
  if (!proxy) {
    return {
      agent: false,
      lookup: (_name, { all }, done) => (all ? done(null, addresses) : done(null, address, family)),
    };
  }
  if (isIP(host)) return byName(url, proxy);
  const tunnel = { agent: new HttpsProxyAgent(proxy), hostname: address, servername: host };
  return { ...tunnel, headers: { Host: url.host } };
}
