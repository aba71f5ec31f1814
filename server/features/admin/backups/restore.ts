import { existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import type { Database } from '../../../../models/db/database.ts';
import { migrations } from '../../../../models/db/migrations.ts';
import { Conflict } from '../../../core/errors.ts';
import { holdsInstallation, ID_FILE } from '../../../core/installation.ts';
import { KEY_FILE } from '../../../core/secrets.ts';
import { readSettingsFile, SETTINGS_FILE } from '../../../core/settings/load-settings.ts';
import { CA_COPY, DATABASE, KEPT_FOLDERS, type Manifest, unpack } from './archive.ts';
import { collectionsOf, load } from './dump.ts';

export interface Target {
  data: string;
  database: Database;
  overwrite: boolean;
}

async function checkIsFree({ data, database, overwrite }: Target): Promise<void> {
  if ((await database.tables.processes.count({ expires: { $gt: new Date() } })) > 0) {
    throw new Conflict('A Waggle server is using this database. Stop every one first.');
  }
  if (overwrite) return;
  const hasDepots = holdsInstallation(data) || existsSync(join(data, 'depots'));
  if (hasDepots || (await collectionsOf(database.native)).length > 0) {
    throw new Conflict(`${data} or its database already holds data. --overwrite replaces it.`);
  }
}

/** Uses the backup's copy of the LDAP certificate authorities if the original file is missing. */
function withAuthorities(settings: Record<string, unknown>, data: string): object {
  const { data: ldap } = z.looseObject({ ca_file: z.string() }).safeParse(settings.ldap);
  if (!ldap || existsSync(resolve(data, ldap.ca_file))) return settings;
  if (!existsSync(join(data, CA_COPY))) return settings;
  return { ...settings, ldap: { ...ldap, ca_file: CA_COPY } };
}

/**
 * Writes the restored settings without the database's address, so that a copy cannot connect to the
 * original's database.
 */
async function adoptSettings(staging: string, data: string): Promise<void> {
  if (existsSync(join(data, SETTINGS_FILE))) return;
  const { mongo_url, ...others } = readSettingsFile(join(staging, SETTINGS_FILE));
  const text = `${JSON.stringify(withAuthorities(others, data), null, 2)}\n`;
  await writeFile(join(data, SETTINGS_FILE), text, { mode: 0o600 });
}

async function install(staging: string, id: string, { data, database }: Target): Promise<void> {
  // Until the real id is written, no server starts on what may be half restored.
  await writeFile(join(data, ID_FILE), 'restore not finished\n', { flush: true });
  await load(database.native, join(staging, DATABASE));
  await rm(join(data, 'archives'), { recursive: true, force: true });
  for (const name of ['depots', ...KEPT_FOLDERS, KEY_FILE]) {
    await rm(join(data, name), { recursive: true, force: true });
    if (existsSync(join(staging, name))) await rename(join(staging, name), join(data, name));
  }
  if (existsSync(join(staging, CA_COPY))) await rename(join(staging, CA_COPY), join(data, CA_COPY));
  await adoptSettings(staging, data);
  await writeFile(join(data, ID_FILE), `${id}\n`, { flush: true });
}

/** Changes nothing before the whole backup has been read and found sound. */
export async function restore(file: string, target: Target): Promise<Manifest> {
  await checkIsFree(target);
  const staging = join(target.data, 'staging');
  const clear = (): Promise<void> => rm(staging, { recursive: true, force: true });
  await clear();
  await mkdir(staging, { recursive: true, mode: 0o700 });
  try {
    const manifest = await unpack(file, staging);
    if (manifest.format > migrations.length) {
      throw new Conflict(`This backup is of Waggle ${manifest.version}. Upgrade to restore it.`);
    }
    await install(staging, manifest.installation, target);
    return manifest;
  } finally {
    await clear();
  }
}
