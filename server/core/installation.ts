import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Database, Tables } from '../../models/db/database.ts';
import { migrate, migrations, storedFormat } from '../../models/db/migrations.ts';
import type { Installation } from '../../models/db/schemas/system.ts';
import { hasCode, Unavailable } from './errors.ts';
import { withLease } from './lease.ts';
import { Secrets } from './secrets.ts';

export const ID_FILE = 'installation-id';

export function holdsInstallation(folder: string): boolean {
  return existsSync(join(folder, ID_FILE));
}

export async function loadInstallation(db: Tables): Promise<Installation> {
  const installation = await db.installation.findOne({});
  if (!installation) throw new Error('The database has lost its installation record.');
  return installation;
}

export async function updateInstallation(db: Tables, $set: Partial<Installation>): Promise<void> {
  await db.installation.update({}, { $set });
}

async function readFolderId(file: string): Promise<string | null> {
  try {
    return (await readFile(file, 'utf8')).trim();
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return null;
    throw error;
  }
}

/** Checks that the data folder and the database match. A mismatch would look like lost data. */
async function checkBelongTogether(db: Tables, folderId: string | null): Promise<boolean> {
  if (folderId === null) return (await db.depots.findOne({})) === null;
  return folderId === (await db.installation.findOne({}))?.id;
}

/** Brings a database up to this release's format, and pairs it with its data folder. */
export async function prepareInstallation(database: Database, folder: string): Promise<void> {
  if (!(await database.isReplicaSet())) {
    throw new Unavailable('Waggle needs MongoDB as a replica set, but this one is standalone.');
  }
  const format = await storedFormat(database.native);
  if (format > migrations.length) {
    throw new Unavailable(
      `This data has format ${format}, and this Waggle reads up to ${migrations.length}: upgrade Waggle.`,
    );
  }

  const db = database.tables;
  const idFile = join(folder, ID_FILE);
  const folderId = await readFolderId(idFile);
  if (!(await checkBelongTogether(db, folderId))) {
    throw new Unavailable(
      `The data folder ${folder} and the database belong to different installations.`,
    );
  }

  await database.createIndexes();
  if (format < migrations.length) {
    const secrets = new Secrets(folder);
    await withLease(db, 'migration', () => migrate(database.native, secrets.seal.bind(secrets)));
  }
  if (folderId === null) {
    await writeFile(idFile, `${(await loadInstallation(db)).id}\n`, { flush: true });
  }
}
