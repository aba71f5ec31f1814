import { expect, it } from 'vitest';
import { sharedServer } from '../testing/test-server.ts';
import { contextFor, SYSTEM } from './context.ts';
import { nextId } from './ids.ts';
import { transact } from './transact.ts';

const world = sharedServer();

it('gives those who ask at once blocks that do not overlap, in a transaction or not', async () => {
  const ctx = contextFor(world.app, SYSTEM);
  const sizes = Array.from({ length: 60 }, (_, index) => 1 + (index % 4));
  const blocks = sizes.map(async (size, index) => {
    const take = (asker) => nextId(asker, 'finding', size);
    const first = await (index % 5 === 0 ? take(ctx) : transact(ctx, take));
    return Array.from({ length: size }, (_, offset) => first + offset);
  });
  const ids = (await Promise.all(blocks)).flat().sort((a, b) => a - b);
  expect(ids).toEqual(ids.map((_, index) => index + 1));
});
