import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { Busy } from './errors.ts';
import { FairTurns } from './fair-turns.ts';

const WIDE = { atOnce: 99, perUser: 99, perDestination: 99, waiting: 99, waitingPerUser: 99 };

/** Each piece of work is named by its user's letter and a number, and runs until it is ended. */
function scene(bounds) {
  const turns = new FairTurns('diffs', { ...WIDE, ...bounds });
  const started = [];
  const endings = new Map();
  function ask(name, claim = {}, signal?) {
    const work = () => new Promise((end) => started.push(name) && endings.set(name, end));
    return turns.run({ user: name[0], ...claim }, work, signal);
  }
  async function end(name) {
    await nextTurn();
    endings.get(name)?.();
    await nextTurn();
  }
  return { turns, started, ask, end };
}

describe('fair turns', () => {
  it('serve waiting users in rotation', async () => {
    const { started, ask, end } = scene({ atOnce: 1 });
    const order = ['a1', 'a2', 'b1', 'c1', 'a3', 'b2', 'a4'];
    for (const name of order.toSorted()) ask(name);
    for (const name of order) await end(name);
    expect(started).toEqual(order);
  });

  it('let others pass a user, a destination or a subject that is at its bound', async () => {
    const { started, ask, end } = scene({ perUser: 2, perDestination: 1 });
    for (const name of ['a1', 'a2', 'a3']) ask(name);
    for (const name of ['b1', 'b2', 'c1']) ask(name, { destination: 'slow' });
    for (const name of ['b3', 'c2']) ask(name, { subject: 'one' });
    await nextTurn();
    expect(started.splice(0)).toEqual(['a1', 'a2', 'b1', 'b3']);
    for (const name of ['b3', 'b1', 'a1']) await end(name);
    expect(started).toEqual(['c2', 'b2', 'a3']);
  });

  it('refuse the one who has too much waiting, and everyone once all have', async () => {
    const { ask } = scene({ atOnce: 1, waitingPerUser: 1, waiting: 2 });
    for (const name of ['a1', 'a2']) ask(name);
    await expect(ask('a3')).rejects.toThrow('Too many of your diffs are waiting.');
    ask('b1');
    await expect(ask('c1')).rejects.toBeInstanceOf(Busy);
  });

  it('free the place of a caller who gives up, and the turn of work that fails', async () => {
    const { turns, started, ask, end } = scene({ atOnce: 1, waitingPerUser: 1 });
    await expect(turns.run({ user: 'a' }, () => Promise.reject(new Error('No')))).rejects.toThrow();
    const hangUp = new AbortController();
    ask('a1');
    const abandoned = ask('a2', {}, hangUp.signal);
    hangUp.abort();
    await expect(abandoned).rejects.toThrow();
    ask('a3');
    await end('a1');
    expect(started).toEqual(['a1', 'a3']);
  });
});
