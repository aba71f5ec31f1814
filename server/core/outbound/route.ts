import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { Forbidden } from '../errors.ts';
import { type OutboundPolicy, permits } from './allow-list.ts';

/** A DNS lookup pinned to the addresses that were checked, which defeats DNS rebinding. */
export async function checkedLookup(url: URL, policy: OutboundPolicy): Promise<LookupFunction> {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const found = await lookup(host, { all: true });
  const addresses = found.filter(({ address }) => permits(policy, host, address));
  const [first] = addresses;
  if (!first) {
    const isPrivate = found.some(({ address }) =>
      permits({ ...policy, isTrusted: true }, host, address),
    );
    throw new Forbidden(
      isPrivate
        ? 'Its address is private, and is not on the outbound allow-list. Only calls that an administrator saved go there.'
        : 'The outbound allow-list does not permit its address.',
    );
  }
  return (_name, { all }, done) =>
    all ? done(null, addresses) : done(null, first.address, first.family);
}
