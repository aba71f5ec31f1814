import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { sharedServer } from '../testing/test-server.ts';
import { contextFor, SYSTEM } from './context.ts';
import { GroupCommit } from './group-commit.ts';
import { nextId } from './ids.ts';
import { transact } from './transact.ts';

const world = sharedServer();
const system = (key?: string) =>
  contextFor(world.app, SYSTEM, key ? { key, fingerprint: key } : null);
const newGroup = () => new GroupCommit({ reads: 'reviews', takesIdOf: 'comment' });
const count = async (id) => (await system().db.counters.findOne({ id }))?.value ?? 0;

const raising = (id: string) => async (tx) => {
  await tx.db.counters.update({ id }, { $inc: { value: 1 } }, { upsert: true });
  return { db: tx.db, id: await nextId(tx, 'comment') };
};

describe('commands that arrive while one is being stored', () => {
  it('share the next transaction, and each has an id of its own', async () => {
    const group = newGroup();
    const [first, ...rest] = await Promise.all(
      [1, 2, 3, 4].map((row) => group.transact(system(), row, raising('shared'))),
    );
    expect(new Set(rest.map(({ db }) => db)).size).toBe(1);
    expect(new Set([first, ...rest].map(({ id }) => id)).size).toBe(4);
    expect(await count('shared')).toBe(4);
  });

  it('are stored once each, although one of them fails and one is a retry', async () => {
    const group = newGroup();
    const run = (ctx, body) => group.transact(ctx, 1, async (tx) => (await body(tx)).id);
    const earlier = await run(system('key'), raising('once'));
    const outcomes = await Promise.allSettled([
      run(system(), raising('once')),
      run(system(), raising('once')),
      run(system(), (tx) => raising('once')(tx).then(() => Promise.reject(new Error('No')))),
      run(system('key'), raising('once')),
    ]);
    expect(outcomes).toMatchObject([
      { status: 'fulfilled' },
      { status: 'fulfilled' },
      { reason: { message: 'No' } },
      { value: earlier },
    ]);
    expect(await count('once')).toBe(3);
  });

  it('do not wait for a writer that holds the row of one of them', async () => {
    const group = newGroup();
    await transact(system(), raising('held'));
    let release: (() => void) | undefined;
    onTestFinished(() => release?.());
    const holder = transact(system(), async (tx) => {
      await raising('held')(tx);
      await new Promise<void>((resolve) => {
        release = resolve;
      });
    });
    await vi.waitUntil(() => release);

    const [before, blocked, beside] = ['free', 'held', 'free'].map((id) =>
      group.transact(system(), 1, raising(id)),
    );
    await Promise.all([before, beside]);
    await group.transact(system(), 1, raising('free'));
    release?.();
    await Promise.all([holder, blocked]);
    expect([await count('free'), await count('held')]).toEqual([3, 3]);
  });
});
