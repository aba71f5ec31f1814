import { once } from 'node:events';
import { describe, expect, it, onTestFinished } from 'vitest';
import { contextFor, SYSTEM } from '../core/context.ts';
import { Conflict } from '../core/errors.ts';
import { FairTurns } from '../core/fair-turns.ts';
import { Lifetime } from '../core/lifetime.ts';
import { transact } from '../core/transact.ts';
import { sharedServer } from '../testing/test-server.ts';
import { Queue } from './queue.ts';
import { enqueue } from './tasks.ts';

// The server's own workers are off, so that only the queues of these tests take tasks.
const world = sharedServer({ queue: { workers: 0 }, log_level: 'silent' });

function startQueue(run) {
  const failures = [];
  const giveUp = async (_ctx, _payload, reason) => failures.push(reason);
  const queue = new Queue(() => world.app, { test: { run, giveUp } });
  onTestFinished(() => queue.stop());
  queue.setWorkers(2);
  return { queue, failures };
}

const inTransaction = (body) => transact(contextFor(world.app, SYSTEM), body);
const add = (payload = {}) => inTransaction((tx) => enqueue(tx, 'test', payload));
const waiting = () => world.app.database.tables.tasks.count({});

describe('a task', () => {
  it('is stored only if its command succeeds', async () => {
    const failing = inTransaction(async (tx) => {
      await enqueue(tx, 'test', {});
      throw new Conflict('No');
    });
    await expect(failing).rejects.toThrow('No');
    expect(await waiting()).toBe(0);
  });

  it('is run once, however many processes look for work', async () => {
    const numbers = Array.from({ length: 20 }, (_, n) => n);
    await Promise.all(numbers.map((n) => add({ n })));
    const done = [];
    for (let count = 0; count < 3; count++) startQueue(async (_ctx, { n }) => done.push(n));
    await expect.poll(waiting).toBe(0);
    expect(done.sort((a, b) => a - b)).toEqual(numbers);
  });

  it('is tried again after a fault, but not after a refusal', async () => {
    const errors = [new Error('Hiccup'), new Conflict('Never')];
    const { queue, failures } = startQueue(async () => {
      throw errors.shift();
    });
    await queue.finish(await add());
    expect([errors, failures]).toEqual([[], ['Never']]);
  });

  it('is given up once, while other writes hold back what a transaction can see', async () => {
    const { queue, failures } = startQueue(async () => {
      throw new Conflict('Never');
    });
    // While a collection is being made, a new transaction misses writes that wait for no disk.
    const work = new Lifetime();
    onTestFinished(() => work.end());
    for (const name of ['one', 'two', 'three']) {
      work.repeat(0, async () => (await world.app.database.native.createCollection(name)).drop());
    }

    for (let count = 1; count <= 5; count++) {
      await queue.finish(await add());
      expect(failures).toHaveLength(count);
    }
  });

  it('that a stopping process had begun goes to the next one', async () => {
    let begun = false;
    await add();
    const { queue, failures } = startQueue(async (_ctx, _payload, stopping) => {
      begun = true;
      await once(stopping, 'abort');
      stopping.throwIfAborted();
    });
    await expect.poll(() => begun).toBe(true);
    await queue.stop();
    expect([await waiting(), failures]).toEqual([1, []]);

    startQueue(async () => undefined);
    await expect.poll(waiting).toBe(0);
  });
});

describe('tasks that take turns', () => {
  /** Stores the tasks, each named by its user's letter, and then starts a queue. */
  async function runAll(tasks, bounds, run) {
    for (const [name, destination] of tasks) {
      const actor = { a: 'author', r: 'reviewer' }[name[0]];
      const ctx = contextFor(world.app, { ...SYSTEM, id: actor });
      const due = new Date(tasks.findIndex(([other]) => other === name));
      await transact(ctx, (tx) => enqueue(tx, 'test', { name, destination }, { actor: null, due }));
    }
    const calls = new FairTurns('calls', { perUser: 9, perDestination: 9, ...bounds });
    const app = { ...world.app, turns: { calls } };
    const turns = { kind: 'calls', claim: async (_ctx, { destination }) => ({ destination }) };
    const queue = new Queue(() => app, { test: { turns, run } });
    onTestFinished(() => queue.stop());
    queue.setWorkers(1);
  }

  it("go in rotation, so one user's backlog is not another's", async () => {
    const done = [];
    const tasks = [['a1'], ['a2'], ['a3'], ['r1'], ['r2']];
    await runAll(tasks, { atOnce: 1 }, async (_ctx, { name }) => done.push(name));
    await expect.poll(waiting).toBe(0);
    expect(done).toEqual(['a1', 'r1', 'a2', 'r2', 'a3']);
  });

  it('wait for a slow destination in order, and hold up no other', async () => {
    const started = [];
    const slow = new AbortController();
    const answered = once(slow.signal, 'abort');
    const tasks = [
      ['a1', 'slow'],
      ['a2', 'slow'],
      ['a3', 'slow'],
      ['a4', 'quick'],
    ];
    await runAll(tasks, { atOnce: 2, perDestination: 1 }, async (_ctx, { name, destination }) => {
      started.push(name);
      if (destination === 'slow') await answered;
    });
    await expect.poll(waiting).toBe(3);
    slow.abort();
    await expect.poll(waiting).toBe(0);
    expect(started).toEqual(['a1', 'a4', 'a2', 'a3']);
  });
});
