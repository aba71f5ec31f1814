import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeNames, encodeNames } from './file-names.ts';

it('any bytes have a name that leads back to them', () => {
  const texts = ['‹', '›', 'EE', '‹E2›', 'é', '🐝', '/'].map((text) => [...Buffer.from(text)]);
  const piece = fc.oneof(fc.constantFrom(...texts), fc.array(fc.nat(255), { maxLength: 3 }));
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const bytes = Buffer.from(pieces.flat());
      expect(encodeNames(decodeNames(bytes))).toEqual(bytes);
    }),
    { seed: 1251, numRuns: 2000 },
  );
  expect(decodeNames(Buffer.from('‹é›/設.txt'))).toBe('‹é›/設.txt');
});
