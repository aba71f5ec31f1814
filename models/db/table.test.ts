import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { newDatabaseUrl } from '../../server/testing/databases.ts';
import { Database } from './database.ts';
import { isDuplicateKey } from './table.ts';

let database: Database;
beforeAll(async () => {
  database = await Database.connect(newDatabaseUrl());
  await database.native.collection('counters').createIndex({ id: 1 }, { unique: true });
  await database.native.collection('leases').createIndex({ id: 1 });
});
afterAll(() => database.close());

describe('a transaction', () => {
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
      database.transaction(async ({ counters, leases }) => {
        const { value } = await counters.findOne({ id });
        await counters.replace({ id }, { id, value: value + 1 });
        await leases.insert({ id });
      });
    await Promise.all([addOne(), addOne(), addOne(), addOne()]);
    expect(await database.tables.counters.findOne({ id })).toEqual({ id, value: 4 });
    expect(await database.tables.leases.count({ id })).toBe(4);
  });

  it('stores nothing, and says why, if one of them has a duplicate key', async () => {
    const id = 'twin';
    await database.tables.counters.insert({ id, value: 0 });
    const storing = database.transaction(async ({ counters, leases }) => {
      await leases.insert({ id });
      await counters.insert({ id, value: 1 });
    });
    await expect(storing).rejects.toSatisfy(isDuplicateKey);
    expect(await database.tables.leases.count({ id })).toBe(0);
  });
});

it('refuses a field that the schema lacks, also in a part', async () => {
  const review = { id: 1, participants: [{ id: 'ann', secret: 'x' }] };
  await expect(database.tables.reviews.insert(review)).rejects.toThrow('"secret"');
});
