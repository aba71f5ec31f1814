import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { newDatabaseUrl } from '../../server/testing/databases.ts';
import { Database } from './database.ts';
import { isDuplicateKey } from './table.ts';

let database: Database;
beforeAll(async () => {
  database = await Database.connect(newDatabaseUrl());
  await database.createIndexes();
});
afterAll(() => database.close());

it('reads nothing for an empty list of values, unless another branch of the filter matches', async () => {
  const { counters } = database.tables;
  await counters.insert({ id: 'listed', value: 1 });
  const none = { id: { $in: [] } };
  expect(await counters.find(none)).toEqual([]);
  expect(await counters.distinct('id', none)).toEqual([]);
  expect(await counters.pluck('id', none, {})).toEqual([]);
  expect(await counters.count(none)).toBe(0);
  expect(await counters.count({ $or: [none, { id: 'listed' }] })).toBe(1);
});

describe('a transaction', () => {
  it('keeps its lookups right while it writes to other rows', async () => {
    const ids = ['kept1', 'kept2', 'kept3'];
    await database.tables.counters.insertBatch(ids.map((id) => ({ id, value: 1 })));
    await database.transaction(async ({ counters }) => {
      const values = async () => {
        const found = [];
        for (const id of ids) found.push((await counters.findOne({ id }))?.value);
        return found;
      };
      await counters.replace({ id: 'kept1' }, { id: 'kept1', value: 2 });
      expect(await counters.findOne({ id: 'kept2' })).toMatchObject({ value: 1 });
      await counters.preload(ids);
      await counters.update({ id: 'kept3' }, { $inc: { value: 2 } });
      expect(await values()).toEqual([2, 1, 3]);
      await counters.delete({ id: 'kept2' });
      await counters.updateAll({ id: /^kept/ }, { $inc: { value: 1 } });
      expect(await values()).toEqual([3, undefined, 4]);
    });
  });

  it('reads what it has written, whatever it had read before', async () => {
    const id = 'own';
    await database.transaction(async ({ counters }) => {
      expect(await counters.findOne({ id })).toBeNull();
      await counters.insert({ id, value: 1 });
      expect(await counters.findOne({ id })).toEqual({ id, value: 1 });
      await counters.replace({ id }, { id, value: 2 });
      expect(await counters.findOne({ id })).toEqual({ id, value: 2 });
      expect(await counters.count({ id, value: 2 })).toBe(1);
      await counters.update({ id }, { $inc: { value: 1 } });
      expect(await counters.find({ id: /^own/ })).toEqual([{ id, value: 3 }]);
      expect(await counters.find({ id: /^other/ })).toEqual([]);
      await counters.delete({ id });
      expect(await counters.find({ id: /^own/ })).toEqual([]);
    });
  });

  it('runs again if a write that it held back collides', async () => {
    const id = 'shared';
    await database.tables.counters.insert({ id, value: 0 });
    const addOne = () =>
      database.transaction(async ({ counters, fixes }) => {
        const { value } = await counters.findOne({ id });
        await counters.replace({ id }, { id, value: value + 1 });
        await fixes.insert({ job: 1, change: value, status: 'closed' });
      });
    await Promise.all([addOne(), addOne(), addOne(), addOne()]);
    expect(await database.tables.counters.findOne({ id })).toEqual({ id, value: 4 });
    expect(await database.tables.fixes.count({ job: 1 })).toBe(4);
  });

  it('stores nothing, and says why, if one of them has a duplicate key', async () => {
    const id = 'twin';
    await database.tables.counters.insert({ id, value: 0 });
    const storing = database.transaction(async ({ counters, leases }) => {
      await leases.insert({ id, holder: 'test', until: new Date() });
      await counters.insert({ id, value: 1 });
    });
    await expect(storing).rejects.toSatisfy(isDuplicateKey);
    expect(await database.tables.leases.count({ id })).toBe(0);
  });
});

describe('a table that mongoose serves', () => {
  const lock = { id: 1, depot: 'app', path: '', user: 'ann', time: 1 };

  it('stores a valid row as it was given', async () => {
    await database.tables.locks.insert(lock);
    expect(await database.tables.locks.find({ depot: 'app' })).toStrictEqual([lock]);
  });

  it.each([
    ['a missing field', { user: undefined }, '`user` is required'],
    ['a value of another type', { time: 'noon' }, 'Cast to Number failed'],
    ['a field that the entity lacks', { secret: 'x' }, '`secret` is not in schema'],
  ])('refuses a row with %s', async (_name, change, reason) => {
    const storing = database.transaction(({ locks }) => locks.insert({ ...lock, ...change }));
    await expect(storing).rejects.toThrow(reason);
  });

  it('refuses an update to a value outside an enum', async () => {
    const updating = database.tables.users.update({ id: 'ann' }, { $set: { role: 'king' } });
    await expect(updating).rejects.toThrow('not a valid enum value');
  });

  it('keeps a condition on a field that the entity lacks', async () => {
    await database.tables.locks.insert({ ...lock, depot: 'kept' });
    expect(await database.tables.locks.find({ depot: 'kept', unknown: 1 })).toEqual([]);
  });

  it('pulls from a list of parts by one of their fields', async () => {
    const holds = ['a', 'b'].map((id) => ({ id, branches: [] }));
    await database.native.collection('edits').insertOne({ id: 'held', holds });
    await database.tables.edits.updateAll({ id: 'held' }, { $pull: { holds: { id: 'a' } } });
    expect((await database.tables.edits.findOne({ id: 'held' })).holds).toEqual([holds[1]]);
  });
});

it('refuses a field that a hot table lacks, also in a part', async () => {
  const review = { id: 1, participants: [{ id: 'ann', secret: 'x' }] };
  await expect(database.tables.reviews.insert(review)).rejects.toThrow('"secret"');
});
