import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Command } from 'commander';
import { Conflict, NotFound } from '../core/errors.ts';
import { Lifetime } from '../core/lifetime.ts';
import { loadSettings, type SettingFlags } from '../core/settings/load-settings.ts';
import { backUp, backupName, restore } from '../features/admin/index.ts';
import { openDatabase } from '../main.ts';
import { onExisting, withStorageFlags } from './shared.ts';

function writeBackup(target: string, flags: SettingFlags): Promise<void> {
  const isFolder = statSync(target, { throwIfNoEntry: false })?.isDirectory();
  const file = resolve(isFolder ? join(target, backupName()) : target);
  if (existsSync(file)) throw new Conflict(`${file} exists already.`);
  if (!existsSync(dirname(file))) throw new NotFound(`There is no folder ${dirname(file)}.`);
  return onExisting(flags, async (ctx) => {
    await backUp(ctx, file);
    console.log(file);
  });
}

function restoreBackup(file: string, flags: SettingFlags & { overwrite?: boolean }): Promise<void> {
  if (!existsSync(file)) throw new NotFound(`There is no file ${file}.`);
  const settings = loadSettings(flags, process.env);
  const { data } = settings;
  return Lifetime.during(async (lifetime) => {
    const database = await openDatabase(settings, lifetime, {
      attach: false,
      report: console.error,
    });
    const { time } = await restore(file, { data, database, overwrite: flags.overwrite ?? false });
    console.log(`Restored the backup of ${time} to ${data}.`);
  });
}

export function backupCommand(): Command {
  return withStorageFlags(new Command('backup'))
    .description('Write the database, depots and attachments to one file, while the server runs')
    .argument('[target]', 'a new file, or a folder to put one in', '.')
    .action(writeBackup);
}

export function restoreCommand(): Command {
  return withStorageFlags(new Command('restore'))
    .description('Verify a backup, and make a data folder and database of it')
    .argument('<file>', 'a backup')
    .option('--overwrite', 'replace the data that is there')
    .action(restoreBackup);
}
