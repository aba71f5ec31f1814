// Which addresses tests, deploys and webhooks may call.
import { BlockList, isIP } from 'node:net';

/** Stands for every address but those of this machine and of its link. */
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

/** The unspecified addresses reach this machine too, and clouds keep credentials on the others. */
const NEARBY = rangesOf([
  ...LOOPBACK,
  '0.0.0.0/8',
  '::',
  '169.254.0.0/16',
  'fe80::/10',
  'fd00:ec2::/32',
]);

export function isRange(entry: string): boolean {
  return parseRange(entry) !== null;
}

export function isWithin(ranges: readonly string[], address: string): boolean {
  return isIP(address) !== 0 && rangesOf(ranges).check(address, familyOf(address));
}

export function isAllowListEntry(entry: string): boolean {
  return entry === ANYWHERE_ELSE || isRange(entry) || HOST_NAME.test(entry);
}

/** Whether a host may be called at an address that its name has resolved to. */
export function permits(entries: readonly string[], host: string, address: string): boolean {
  const bare = address.replace(/%.*/, '');
  const listed = rangesOf(entries.flatMap((entry) => (entry === 'localhost' ? LOOPBACK : entry)));
  if (listed.check(bare, familyOf(bare))) return true;
  // Whoever controls a listed name must not be able to point it at this machine.
  if (NEARBY.check(bare, familyOf(bare))) return false;

  const name = host.toLowerCase().replace(/\.$/, '');
  return entries.some(
    (entry) =>
      entry === ANYWHERE_ELSE ||
      entry === name ||
      (entry.startsWith('*.') && name.endsWith(entry.slice(1))),
  );
}
