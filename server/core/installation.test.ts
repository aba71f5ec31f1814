import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Database } from '../../models/db/database.ts';
import { replaceCounters } from '../../models/db/migrations/revisions.ts';
import { migrate, migrations, storedFormat } from '../../models/db/migrations.ts';
import { scratchFolder } from '../testing/scratch.ts';
import { newDatabaseUrl } from '../testing/test-server.ts';
import { prepareInstallation } from './installation.ts';

async function installed() {
  const database = await Database.connect(newDatabaseUrl());
  onTestFinished(() => database.close());
  const folder = scratchFolder();
  await Promise.all([prepareInstallation(database, folder), prepareInstallation(database, folder)]);
  return { database, folder };
}

describe('an installation', () => {
  it('is made once, also by two processes at the same time', async () => {
    const { database } = await installed();
    expect(await database.tables.installation.count({})).toBe(1);
    expect(await storedFormat(database.native)).toBe(migrations.length);
  });

  it('runs a new migration until it succeeds, and is then refused by an older release', async () => {
    const { database, folder } = await installed();
    let runs = 0;
    const up = async () => {
      if (++runs === 1) throw new Error('Power cut');
    };
    const upgrade = () =>
      migrate(database.native, vi.fn(), [...migrations, { name: '999-later', up }]);

    await expect(upgrade()).rejects.toThrow('Power cut');
    await upgrade();
    await upgrade();
    expect(runs).toBe(2);
    await expect(prepareInstallation(database, folder)).rejects.toThrow('upgrade Waggle');
  });

  it('loses the counters of earlier formats, and keeps the rest of its record', async () => {
    const { database } = await installed();
    const { native, tables } = database;
    const { revisions, ...before } = await tables.installation.findOne({});
    const $set = { accountsRevision: 7, directoryRevision: 'old' };
    await native.collection('installation').updateOne({}, { $set });
    await native.collection('tallies').insertOne({ id: 'writes ann', count: 1 });

    await replaceCounters(native);
    const after = await tables.installation.findOne({});
    expect(after).toEqual({ ...before, revisions: { directory: expect.any(String) } });
    expect(await native.listCollections({ name: 'tallies' }).toArray()).toEqual([]);
  });

  it("refuses another's folder, and a blank one once it has depots", async () => {
    const [{ database }, other] = [await installed(), await installed()];
    await expect(prepareInstallation(database, other.folder)).rejects.toThrow(
      'different installations',
    );
    await database.native.collection('depots').insertOne({ name: 'app' });
    await expect(prepareInstallation(database, scratchFolder())).rejects.toThrow(
      'different installations',
    );
  });
});
