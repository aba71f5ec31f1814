import { mkdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { storedFormat } from '../../../../models/db/migrations.ts';
import type { Context } from '../../../core/context.ts';
import { linkFile, linkFolder } from '../../../core/folders.ts';
import { loadInstallation } from '../../../core/installation.ts';
import { withLease } from '../../../core/lease.ts';
import { packageVersion } from '../../../core/package.ts';
import { KEY_FILE } from '../../../core/secrets.ts';
import { SETTINGS_FILE } from '../../../core/settings/load-settings.ts';
import { CA_COPY, DATABASE, KEPT_FOLDERS, pack } from './archive.ts';
import { dump } from './dump.ts';
import { findMoment } from './moment.ts';

export const BACKUP_LEASE = 'backup';

async function gather(ctx: Context, staging: string, signal?: AbortSignal): Promise<void> {
  const { data, ldap } = ctx.app.settings;
  const { session, copies } = await findMoment(ctx);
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
  for (const copyTo of copies) {
    signal?.throwIfAborted();
    await copyTo(staging);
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
