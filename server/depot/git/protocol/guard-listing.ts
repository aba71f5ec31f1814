import type { Guard } from '../../reachability.ts';
import { joinPackets, lineOf, type Packet, splitPackets } from './pkt-line.ts';

const REVIEWS = 'refs/reviews/';
const VERSION_LINE = /^[\da-f]+ refs\/reviews\/(\d+)\/([\w-]+)/;
const ONE_REVIEW = /^refs\/reviews\/\d+\/[\w-]+$/;

export function isListing(lines: readonly string[]): boolean {
  // Git reads a command only before the first delimiter or flush.
  return lines.slice(0, lines.indexOf('')).includes('command=ls-refs');
}

/** Whether a request of protocol 2 lists refs, and those of reviews may be among them. */
export function mayListReviews(lines: readonly string[]): boolean {
  if (!isListing(lines)) return false;
  const prefixes = prefixesIn(lines);
  return (
    prefixes.length === 0 ||
    prefixes.some((prefix) => REVIEWS.startsWith(prefix) || prefix.startsWith(REVIEWS))
  );
}

function prefixesIn(lines: readonly string[]): string[] {
  return lines.flatMap((line) => /^ref-prefix ([^\0]*)/.exec(line)?.[1] ?? []);
}

/**
 * In protocol 0 the first ref carries the capabilities. If it is removed, the next ref gets them.
 */
function passCapabilitiesOn(first: string, kept: Packet[]): Packet[] {
  const [, id = '', capabilities] = /^(\w+) [^\0]*(\0.*)$/.exec(first) ?? [];
  if (!capabilities) return kept;
  const place = kept.findIndex((one) => !lineOf(one).startsWith('version '));
  const next = lineOf(kept[place] ?? 0);
  const isRef = /^[\da-f]+ /.test(next);
  const carrier = isRef ? next : `${'0'.repeat(id.length)} capabilities^{}`;
  return kept.toSpliced(place, Number(isRef), Buffer.from(`${carrier}${capabilities}\n`, 'latin1'));
}

/**
 * Takes hidden versions out of Git's list of refs. Filtering afterwards, and not by `hideRefs`,
 * takes linear time, and also catches a version that was pushed while Git was starting.
 */
export async function guardListing(
  listing: Buffer,
  guard: Guard,
  request: readonly string[] = [],
): Promise<Buffer> {
  const packets = splitPackets(listing) ?? [];
  const hides = await guard.hiddenVersions();
  function isHidden(one: Packet): boolean {
    const [, review, name = ''] = VERSION_LINE.exec(lineOf(one)) ?? [];
    return review !== undefined && hides(Number(review), name);
  }
  const kept = packets.filter((one) => !isHidden(one));

  const named = new Set(kept.map((one) => lineOf(one).split(' ')[1]));
  const isDenied = (prefix: string): boolean =>
    ONE_REVIEW.test(prefix) ? !named.has(prefix) : kept.length < packets.length;
  const asked = prefixesIn(request).filter((prefix) => prefix.startsWith(REVIEWS));
  if (asked.some(isDenied)) guard.beforeDenial();

  const first = packets.find((one) => lineOf(one).includes('\0'));
  return joinPackets(first && isHidden(first) ? passCapabilitiesOn(lineOf(first), kept) : kept);
}
