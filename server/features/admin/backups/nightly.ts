import { mkdir, readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { unindexed } from '../../../../models/db/unindexed.ts';
import type { Context } from '../../../core/context.ts';
import { messageOf, Outage } from '../../../core/errors.ts';
import { nextRunOf, setNextRun } from '../../../core/lease.ts';
import { transact } from '../../../core/transact.ts';
import { enqueue, type TaskHandler } from '../../../queue/tasks.ts';
import { BACKUP_NAME, backUp, backupName } from './backup.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'backup.write': Record<string, never>;
  }
}

const NIGHT = 'nightly work';

function next(hour: number): Date {
  const time = new Date();
  time.setUTCHours(time.getUTCHours() < hour ? hour : hour + 24, 0, 0, 0);
  return time;
}

/** Queues the night's work once, however many processes ask. A missed night is made up at once. */
export async function planNight(ctx: Context): Promise<void> {
  const { folder, hour } = ctx.app.settings.backup;
  await transact(ctx, async (tx) => {
    const planned = await nextRunOf(tx, NIGHT);
    if (planned && planned > new Date()) return;
    await setNextRun(tx, NIGHT, next(hour));
    if (!planned) return;
    if (folder) await enqueue(tx, 'backup.write', {});
    for (const depot of await tx.db.depots.distinct('name', unindexed({ status: 'ready' }))) {
      await enqueue(tx, 'depot.tidy', { depot });
    }
  });
}

export const writeBackup: TaskHandler<'backup.write'> = {
  lane: 'care',
  async run(ctx, _payload, stopping): Promise<void> {
    const { data, backup } = ctx.app.settings;
    if (!backup.folder) return;
    const folder = resolve(data, backup.folder);
    try {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await ctx.app.disks.whileRoomLasts('backups', stopping, (signal) =>
        backUp(ctx, join(folder, backupName()), signal),
      );
    } catch (error) {
      throw new Outage(`No backup was written to ${folder}: ${messageOf(error)}`);
    }
    const names = (await readdir(folder)).filter((name) => BACKUP_NAME.test(name)).sort();
    for (const name of names.slice(0, -backup.keep)) await rm(join(folder, name));
  },
};
