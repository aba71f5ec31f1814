import { expect, it } from 'vitest';
import { guardListing } from './guard-listing.ts';
import { packet, section } from './pkt-line.ts';

const ID = 'a'.repeat(40);
const guard = { hiddenVersions: async () => (review: number) => review === 7 };
const listing = (...lines: string[]) => section(...lines.map((line) => packet(`${line}\n`)));

it('keeps the capabilities when the ref that carried them is hidden', async () => {
  const first = `${ID} refs/reviews/7/1\0thin-pack`;
  expect(await guardListing(listing(first, `${ID} refs/tags/v1`), guard)).toEqual(
    listing(`${ID} refs/tags/v1\0thin-pack`),
  );
  expect(await guardListing(listing('version 1', first), guard)).toEqual(
    listing('version 1', `${'0'.repeat(40)} capabilities^{}\0thin-pack`),
  );
});
