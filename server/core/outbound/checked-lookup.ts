import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { Forbidden } from '../errors.ts';
import { permits } from './allow-list.ts';

/** A lookup that gives only addresses that were checked, so a second answer cannot differ. */
export async function checkedLookup(url: URL, allowed: readonly string[]): Promise<LookupFunction> {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const found = await lookup(host, { all: true });
  const addresses = found.filter(({ address }) => permits(allowed, host, address));
  const [first] = addresses;
  if (!first) throw new Forbidden('The outbound allow-list does not permit its address.');
  return (_name, { all }, done) =>
    all ? done(null, addresses) : done(null, first.address, first.family);
}
