import { describe, expect, it, onTestFinished } from 'vitest';
import { newDatabaseUrl } from '../../server/testing/test-server.ts';
import { Database } from './database.ts';
import { migrate, migrations } from './migrations.ts';

describe('an upgrade from the first format', () => {
  it('gives comments a revision, counts open tasks, and ties activity to its comment', async () => {
    const database = await Database.connect(newDatabaseUrl());
    onTestFinished(() => database.close());
    const { native, tables } = database;
    await migrate(native, migrations.slice(0, 1));
    const task = { taskState: 'open', context: { review: 2 } };
    await native.collection('comments').insertMany([
      { ...task, id: 7, flags: [] },
      { ...task, id: 8, flags: ['closed'] },
    ]);
    await native.collection('reviews').insertOne({ id: 2, comments: { open: 1, archived: 1 } });
    await native
      .collection('activity')
      .insertOne({ type: 'comment', url: '/reviews/2#comments,c7', details: {} });

    await migrate(native);
    expect(await tables.comments.findOne({ id: 7 })).toMatchObject({
      revision: 1,
      edits: 0,
      attachmentDetails: [],
    });
    expect((await tables.reviews.findOne({ id: 2 })).comments.openTasks).toBe(1);
    expect((await tables.activity.findOne({})).details).toEqual({ comment: 7 });
  });
});
