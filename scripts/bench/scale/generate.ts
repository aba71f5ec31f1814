import { rename, rm } from 'node:fs/promises';
import { Database } from '../../../models/db/database.ts';
import { migrate } from '../../../models/db/migrations.ts';
import { asPrincipal } from '../../../models/rules/people/principals.ts';
import { changeAccess } from '../../../server/access/directory.ts';
import { hashPassword } from '../../../server/access/passwords.ts';
import { asSystem } from '../../../server/cli/shared.ts';
import { now } from '../../../server/core/clock.ts';
import type { Context } from '../../../server/core/context.ts';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { transact } from '../../../server/core/transact.ts';
import { embedDatabase } from '../../../server/embedded/embedded-database.ts';
import { createDepot } from '../../../server/features/repositories/index.ts';
import { CLOSED_DEPOT, DEPOTS, TEAMS, USERS, VIEWER } from './company.ts';
import { History } from './history.ts';

const BATCH_SIZE = 1000;
const REPORT_EVERY = 100_000;
const INDEX_MEMORY = { maxIndexBuildMemoryUsageMegabytes: 1000 };

/** The generated rows have today's format, so no migration needs to rewrite them. */
async function migrateEmpty(database: Database): Promise<void> {
  await database.createIndexes();
  await migrate(database.native, async (secret) => secret);
  for (const collection of await database.native.collections()) await collection.dropIndexes();
}

/** Before there are indexes: building one at the end is many times faster than keeping it. */
async function storeHistory({ native, tables }: Database, size: number): Promise<void> {
  const history = new History(size, now());
  for (let done = 0; done < size; done += BATCH_SIZE) {
    if (done % REPORT_EVERY === 0) console.error(`Generating reviews: ${done} of ${size}`);
    const batch = history.next(Math.min(BATCH_SIZE, size - done));
    for (const [name, rows] of Object.entries(batch)) {
      await native.collection(name).insertMany(rows, { writeConcern: { w: 1 } });
    }
  }
  const counters = Object.entries(history.ids).map(([id, value]) => ({ id, value }));
  await tables.counters.insertBatch(counters);
}

async function storeCompany(ctx: Context): Promise<void> {
  for (const name of DEPOTS) await createDepot(ctx, { name });
  const hash = await hashPassword(VIEWER.password);
  const insiders = TEAMS.filter(({ depot }) => depot === CLOSED_DEPOT);
  const readers = insiders.map(({ group }) => asPrincipal(group.id));
  await transact(ctx, async (tx) => {
    await tx.db.users.insertBatch(USERS);
    await tx.db.passwords.insert({ id: VIEWER.username, hash });
    await tx.db.groups.insertBatch(TEAMS.map(({ group }) => group));
    await tx.db.projects.insertBatch(TEAMS.map(({ project }) => project));
    await tx.db.depots.update({ name: CLOSED_DEPOT }, { $set: { readers, writers: readers } });
    await changeAccess(tx);
  });
  // Background tasks that this started must not run during a measurement.
  for (const { id } of await ctx.db.tasks.find({})) await ctx.app.queue.finish(id);
}

/** Makes a data folder with `size` reviews. It takes its name only once it is whole. */
export async function generateSite(folder: string, size: number): Promise<void> {
  const data = `${folder}.unfinished`;
  await rm(data, { recursive: true, force: true });
  const lifetime = new Lifetime();
  try {
    const mongo = await embedDatabase(
      { data, mongod: process.env.WAGGLE_MONGOD },
      { attach: false, report: console.error },
    );
    lifetime.onEnd(mongo.release);
    const database = lifetime.keep(await Database.connect(mongo.url), (one) => one.close());
    await migrateEmpty(database);
    await storeHistory(database, size);
    await database.native.admin().command({ setParameter: 1, ...INDEX_MEMORY });
    console.error('Building indexes…');
    await asSystem({ data }, storeCompany);
  } finally {
    await lifetime.end();
  }
  await rename(data, folder);
}
