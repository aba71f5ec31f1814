// Which addresses tests, deploys and webhooks may call.
import { BlockList, isIP } from 'node:net';

/** Stands for every public address and, in an administrator's calls, the private ones. */
export const ANYWHERE_ELSE = '*';

type Family = 'ipv4' | 'ipv6';

const HOST_NAME = /^(\*\.)?([a-z\d_-]+\.)*[a-z\d_-]*[a-z_-][a-z\d_-]*$/;

function familyOf(address: string): Family {
  return isIP(address) === 4 ? 'ipv4' : 'ipv6';
}

/** An address, or a range like `10.0.0.0/8`. */
function parseRange(entry: string): [address: string, bits: number] | null {
  const [, address = '', bits] = /^\[?([^/\]%]+)\]?(?:\/(\d{1,3}))?$/.exec(entry) ?? [];
  const size = isIP(address) === 4 ? 32 : 128;
  return isIP(address) && Number(bits ?? size) <= size ? [address, Number(bits ?? size)] : null;
}

/** It matches an IPv4 address in its IPv6 form too. */
function rangesOf(entries: readonly string[]): BlockList {
  const list = new BlockList();
  for (const range of entries.map(parseRange)) {
    if (range) list.addSubnet(...range, familyOf(range[0]));
  }
  return list;
}

const LOOPBACK = ['127.0.0.0/8', '::1'];

/** An IPv4 range with the IPv6 ranges that NAT64 and 6to4 gateways translate into it. */
function withTranslations(entry: string): string[] {
  const [address, bits] = parseRange(entry) ?? ['', 0];
  if (isIP(address) !== 4) return [entry];
  const hex = Buffer.from(address.split('.').map(Number)).toString('hex');
  const groups = `${hex.slice(0, 4)}:${hex.slice(4)}`;
  return [entry, `64:ff9b::${groups}/${96 + bits}`, `2002:${groups}::/${16 + bits}`];
}

/** Addresses that reach this machine, including the unspecified ones, or a cloud's credentials. */
const LOCAL = rangesOf(
  [...LOOPBACK, '0.0.0.0/8', '::', '169.254.0.0/16', 'fe80::/10', 'fd00:ec2::/32'].flatMap(
    withTranslations,
  ),
);

/** The ranges that the internet does not route. */
const PRIVATE = rangesOf(
  [
    '10.0.0.0/8',
    '172.16.0.0/12',
    '192.168.0.0/16',
    // Carriers' NAT, and overlay networks.
    '100.64.0.0/10',
    '192.0.0.0/24',
    '198.18.0.0/15',
    // Multicast, and what is reserved.
    '224.0.0.0/3',
    '::/96',
    '64:ff9b:1::/48',
    'fc00::/7',
    'fec0::/10',
    'ff00::/8',
  ].flatMap(withTranslations),
);

export function isRange(entry: string): boolean {
  return parseRange(entry) !== null;
}

export function isWithin(ranges: readonly string[], address: string): boolean {
  return isIP(address) !== 0 && rangesOf(ranges).check(address, familyOf(address));
}

export function isLoopback(host: string): boolean {
  return /(^|\.)localhost\.?$/.test(host) || isWithin(LOOPBACK, host);
}

export function isAllowListEntry(entry: string): boolean {
  return entry === ANYWHERE_ELSE || isRange(entry) || HOST_NAME.test(entry);
}

/** What an outbound call may connect to. */
export interface OutboundPolicy {
  entries: readonly string[];
  /** An administrator chose the address, so `*` covers private ranges too. */
  isTrusted: boolean;
}

/** Whether a host may be called at an address that its name has resolved to. */
export function permits(policy: OutboundPolicy, host: string, address: string): boolean {
  const { entries } = policy;
  const bare = address.replace(/%.*/, '');
  const family = familyOf(bare);
  const listed = rangesOf(entries.flatMap((entry) => (entry === 'localhost' ? LOOPBACK : entry)));
  if (listed.check(bare, family)) return true;
  // Whoever controls a listed name must not be able to point it at this machine.
  if (LOCAL.check(bare, family)) return false;

  if (entries.includes(ANYWHERE_ELSE) && !PRIVATE.check(bare, family)) return true;
  return permitsName(policy, host);
}

/** Whether a host may be called by its name, also at a private address. */
export function permitsName({ entries, isTrusted }: OutboundPolicy, host: string): boolean {
  const name = host.toLowerCase().replace(/\.$/, '');
  return entries.some(
    (entry) =>
      (entry === ANYWHERE_ELSE && isTrusted) ||
      entry === name ||
      (entry.startsWith('*.') && name.endsWith(entry.slice(1))),
  );
}
