import { expect, it } from 'vitest';
import { contextFor, SYSTEM } from '../../../core/context.ts';
import { sharedServer } from '../../../testing/test-server.ts';
import { numberCommits } from './numbering.ts';

const world = sharedServer();

it('numbers a commit once when a stalled writer and its successor both try', async () => {
  const { depot, tree } = await world.newDepot();
  const commit = await tree.remoteHead();
  const ctx = contextFor(world.app, SYSTEM);
  const pushed = { heads: [{ branch: 'main', commit }], known: [] };
  const number = () =>
    numberCommits(ctx, { name: depot, defaultBranch: 'main', created: 0 }, pushed);

  for (let round = 0; round < 20; round += 1) {
    await ctx.db.changes.delete({ depot, status: 'submitted' });
    await Promise.all([number(), number()]);
    expect(await ctx.db.changes.count({ depot, status: 'submitted', commit })).toBe(1);
  }
});
