import { mkdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { ClientSession } from 'mongodb';
import { storedFormat } from '../../../../models/db/migrations.ts';
import type { Context } from '../../../core/context.ts';
import { messageOf, Unavailable } from '../../../core/errors.ts';
import { linkFile, linkFolder } from '../../../core/folders.ts';
import { loadInstallation } from '../../../core/installation.ts';
import { withLease } from '../../../core/lease.ts';
import { asUnavailable } from '../../../core/outages.ts';
import { packageVersion } from '../../../core/package.ts';
import { KEY_FILE } from '../../../core/secrets.ts';
import { SETTINGS_FILE } from '../../../core/settings/load-settings.ts';
import { holdDepot } from '../../repositories/index.ts';
import { CA_COPY, DATABASE, KEPT_FOLDERS, pack } from './archive.ts';
import { dump } from './dump.ts';

export const BACKUP_LEASE = 'backup';

interface Moment {
  /** A snapshot session, which reads the database as it was at that moment. */
  session: ClientSession;
  /** For each depot, a function that copies it as it was at that moment. */
  copiers: Map<string, (dataFolder: string) => Promise<void>>;
}

function readyDepots({ app }: Context, session?: ClientSession): Promise<string[]> {
  return app.database.native
    .collection('depots')
    .find({ status: 'ready' }, { session, sort: { name: 1 } })
    .map(({ name }): string => name)
    .toArray();
}

function withEveryLease<Result>(
  ctx: Context,
  [name, ...others]: readonly string[],
  work: () => Promise<Result>,
): Promise<Result> {
  if (name === undefined) return work();
  return holdDepot(ctx, name, () => withEveryLease(ctx, others, work));
}

/**
 * The commits of unfinished writes. Finishing one may need an upstream that is down, so the backup
 * includes what a restored server needs to finish it. No ref holds a merge that is being resolved.
 */
async function unsettledCommits({ db }: Context, depot: string): Promise<string[]> {
  const intent = await db.intents.findOne({ depot });
  const resolving = { depot, stop: { $exists: true }, 'ending.action': { $ne: 'shelve' } };
  const merges = await db.edits.distinct('base', resolving);
  return [...(intent?.moves.flatMap(({ to }) => to ?? []) ?? []), ...merges];
}

function notCopied(depot: string): (error: unknown) => never {
  return (error) => {
    throw (
      asUnavailable(error) ??
      new Unavailable(`The depot ${depot} cannot be backed up: ${messageOf(error)}`)
    );
  };
}

/** Blocks pushes just long enough to record the database's time and each depot's refs. */
async function seizeMoment(ctx: Context): Promise<Moment> {
  const { database, depots } = ctx.app;
  const names = await readyDepots(ctx);
  const moment = await withEveryLease(ctx, names, async () => {
    const session = database.native.client.startSession({ snapshot: true });
    // This first read fixes the session's time.
    if (!isDeepStrictEqual(await readyDepots(ctx, session), names)) {
      await session.endSession();
      return null;
    }
    const copiers: Moment['copiers'] = new Map();
    for (const name of names) {
      const unsettled = await unsettledCommits(ctx, name);
      copiers.set(name, await depots.snapshot(name, unsettled).catch(notCopied(name)));
    }
    return { session, copiers };
  });
  return moment ?? seizeMoment(ctx);
}

async function gather(ctx: Context, staging: string, signal?: AbortSignal): Promise<void> {
  const { data, ldap } = ctx.app.settings;
  const { session, copiers } = await seizeMoment(ctx);
  try {
    for (const name of KEPT_FOLDERS) await linkFolder(join(data, name), join(staging, name));
    for (const name of [SETTINGS_FILE, KEY_FILE]) {
      await linkFile(join(data, name), join(staging, name));
    }
    if (ldap?.ca_file) await linkFile(resolve(data, ldap.ca_file), join(staging, CA_COPY));
    await dump(ctx.app.database.native, session, join(staging, DATABASE));
  } finally {
    await session.endSession();
  }
  for (const [name, copyTo] of copiers) {
    signal?.throwIfAborted();
    await copyTo(staging).catch(notCopied(name));
  }
}

/** Writes the whole installation, as it is at one moment, to one file, and verifies that. */
export function backUp(ctx: Context, file: string, signal?: AbortSignal): Promise<void> {
  const staging = join(ctx.app.settings.data, 'staging');
  const clear = (): Promise<void> => rm(staging, { recursive: true, force: true });
  return withLease(ctx.db, BACKUP_LEASE, async () => {
    await clear();
    await mkdir(staging, { mode: 0o700 });
    try {
      const facts = {
        version: packageVersion,
        format: await storedFormat(ctx.app.database.native),
        installation: (await loadInstallation(ctx.db)).id,
        time: new Date().toISOString(),
      };
      await gather(ctx, staging, signal);
      await pack(staging, facts, file, signal);
    } finally {
      await clear();
    }
  });
}

/** Names sort by time. */
export function backupName(): string {
  return `waggle-${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}.tar.gz`;
}

export const BACKUP_NAME = /^waggle-\d{8}T\d{6}Z\.tar\.gz$/;
