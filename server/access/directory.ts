import type { Tables } from '../../models/db/database.ts';
import type { Installation } from '../../models/db/schemas/system.ts';
import { unindexed } from '../../models/db/unindexed.ts';
import { Directory } from '../../models/rules/people/directory.ts';
import { type Actor, type App, type Context, SYSTEM, type Transaction } from '../core/context.ts';
import { loadInstallation } from '../core/installation.ts';
import { awaitProjections } from '../core/projector.ts';
import { invalidate, revisionOf } from '../core/revisions.ts';
import { transact } from '../core/transact.ts';

const SOURCES = ['groups', 'projects', 'depots', 'workflows', 'testDefinitions', 'users'] as const;

/** From the database, bypassing the cache. */
export async function readDirectory(app: App, db: Tables, revision: string): Promise<Directory> {
  const restricted = {
    $or: [{ readers: { $ne: null } }, { writers: { $ne: null } }, { requireLogin: true }],
  };
  const people = await db.users.find(unindexed({ service: { $exists: false } }), { limit: 2 });
  const content = {
    groups: await db.groups.find({}, { sort: { id: 1 } }),
    projects: await db.projects.find({}, { sort: { id: 1 } }),
    depots: await db.depots.find(unindexed(restricted)),
    workflows: app.settings.workflow.enabled ? await db.workflows.find({}) : [],
    testDefinitions: await db.testDefinitions.find({}),
    ruledDepots: await db.depots.find(unindexed({ 'rules.0': { $exists: true } })),
    accounts: await db.users.find(
      unindexed({ $or: [{ role: { $ne: 'user' } }, { disabled: true }, { service: true }] }),
    ),
    onlyPerson: people.length === 1 ? (people[0]?.id ?? null) : null,
  };
  return new Directory(content, revision);
}

/** The directory of an installation's revision. It is read again only after a change. */
export function directoryOf(
  app: App,
  installation: Installation,
  db: Tables = app.database.tables,
): Promise<Directory> {
  const revision = revisionOf(installation, 'directory');
  const load = (): Promise<Directory> => readDirectory(app, db, revision);
  // A transaction sees its own writes, which may never commit, so nobody else may be given those.
  const isUncommitted = db !== app.database.tables && SOURCES.some((name) => db[name].hasWritten);
  if (isUncommitted) return load();
  return app.authCache.directories.get(`${app.settings.workflow.enabled}`, revision, load);
}

/** The groups, projects and depot access as they are now. */
export async function loadDirectory(
  app: App,
  db: Tables = app.database.tables,
): Promise<Directory> {
  // A transaction or a snapshot must read the revision as of its own point in time.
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
 * Follows each write to the directory. Each process compares it with the one before, and touches
 * only the subscriptions that the difference concerns. Two such transactions cannot overlap and,
 * say, close a cycle of groups.
 */
export async function changeDirectory(tx: Transaction): Promise<void> {
  await invalidate(tx.db, 'directory');
  await tx.record({ type: 'access.changed', data: { user: null, onlyDirectory: true } });
}

/**
 * Follows any other write that changes who may see what, such as a setting.
 * It has every subscription checked again and outdated, and covers writes to the directory too.
 */
export async function changeAccess(tx: Transaction): Promise<void> {
  await invalidate(tx.db, 'directory');
  await tx.record({ type: 'access.changed', data: { user: null } });
}

/** Runs a command that changes groups, projects or depot access, with an up-to-date directory. */
export async function transactOnDirectory<Result>(
  ctx: Context,
  body: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  await awaitProjections(ctx);
  return ctx.app.mutex.run('directory write', () =>
    transact(ctx, async (tx) => body(await withFreshDirectory(tx))),
  );
}
