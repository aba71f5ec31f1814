import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Tables } from '../../models/db/database.ts';
import type { Installation } from '../../models/db/schemas/system.ts';
import { unindexed } from '../../models/db/unindexed.ts';
import { Directory } from '../../models/rules/people/directory.ts';
import { type Actor, type App, type Context, SYSTEM, type Transaction } from '../core/context.ts';
import { loadInstallation, updateInstallation } from '../core/installation.ts';
import { transact } from '../core/transact.ts';

/** By revision. Those are random, so one from a transaction that failed is never asked for again. */
const cache = new LRUCache<string, Directory>({ max: 8 });

/** From the database, past the cache. */
export async function readDirectory(app: App, db: Tables, revision: string): Promise<Directory> {
  const restricted = {
    $or: [{ readers: { $ne: null } }, { writers: { $ne: null } }, { requireLogin: true }],
  };
  const content = {
    groups: await db.groups.find({}, { sort: { id: 1 } }),
    projects: await db.projects.find({}, { sort: { id: 1 } }),
    depots: await db.depots.find(unindexed(restricted)),
    workflows: app.settings.workflow.enabled ? await db.workflows.find({}) : [],
    testDefinitions: await db.testDefinitions.find({}),
    accounts: await db.users.find({
      $or: [{ role: { $in: ['admin', 'super'] } }, { disabled: true }],
    }),
  };
  return new Directory(content, revision);
}

/** The directory of an installation's revision. It is read again only after a change. */
export async function directoryOf(
  app: App,
  { directoryRevision: revision = '' }: Installation,
  db: Tables = app.database.tables,
): Promise<Directory> {
  if (!revision) return Directory.EMPTY;

  const key = `${revision} ${app.settings.workflow.enabled}`;
  async function fill(): Promise<Directory> {
    const directory = cache.get(key) ?? (await readDirectory(app, db, revision));
    cache.set(key, directory);
    return directory;
  }
  // After a change every socket asks at once. The first reads, and the rest wait for it.
  return cache.get(key) ?? app.mutex.run('directory', fill);
}

/** The groups, projects and depot access as they are now. */
export async function loadDirectory(
  app: App,
  db: Tables = app.database.tables,
): Promise<Directory> {
  // A transaction or a snapshot has a time of its own.
  if (db !== app.database.tables) return directoryOf(app, await loadInstallation(db), db);
  return directoryOf(app, (await app.authCache.now()).installation);
}

/** The server itself, for work that must know of projects and workflows. */
export async function systemActor(app: App): Promise<Actor> {
  return { ...SYSTEM, directory: await loadDirectory(app) };
}

/** The same context, with the directory as its database handle sees it now. */
export async function withFreshDirectory<Ctx extends Context>(ctx: Ctx): Promise<Ctx> {
  return { ...ctx, actor: { ...ctx.actor, directory: await loadDirectory(ctx.app, ctx.db) } };
}

/**
 * Has every subscription checked again. It follows each write that changes who may see what. All
 * such transactions write one record, so two cannot pass each other and, say, close a cycle.
 */
export async function changeAccess(tx: Transaction): Promise<void> {
  await updateInstallation(tx.db, { directoryRevision: randomUUID() });
  await tx.record({ type: 'access.changed', data: { user: null } });
}

/** Runs a command on groups, projects or depot access, which it sees as they are now. */
export function transactOnDirectory<Result>(
  ctx: Context,
  body: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  return ctx.app.mutex.run('directory write', () =>
    transact(ctx, async (tx) => body(await withFreshDirectory(tx))),
  );
}
