import { expect, it } from 'vitest';
import { inPieces } from './json.ts';

it('encodes a long text in short pieces, wherever they cut a character', async () => {
  const text = `"\n${'a🐝'.repeat(1e6)}`;
  const diff = { left: null, absent: undefined, right: { text, size: 1 }, edits: [{ at: 1 }] };
  const pieces = [];
  for await (const piece of inPieces({ diff })) pieces.push(Buffer.from(piece));

  expect(JSON.parse(Buffer.concat(pieces))).toEqual({ diff });
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(1e6);
});
