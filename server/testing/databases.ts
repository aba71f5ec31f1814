import { randomUUID } from 'node:crypto';
import { type Db, MongoClient } from 'mongodb';

const made: string[] = [];
const borrowed: string[] = [];
const emptied: string[] = [];

function unusedUrl() {
  return process.env.TEST_MONGO_URL.replace('/waggle?', `/${randomUUID()}?`);
}

/** A database that does not exist yet. */
export function newDatabaseUrl() {
  const url = unusedUrl();
  made.push(url);
  return url;
}

/** A database with no rows. It may have its collections and indexes, which are slow to make. */
export function emptyDatabaseUrl() {
  const url = emptied.pop() ?? unusedUrl();
  borrowed.push(url);
  return url;
}

async function inDatabase(url: string, work: (db: Db) => Promise<unknown>) {
  const client = new MongoClient(url);
  await work(client.db()).finally(() => client.close());
}

async function deleteRows(db: Db) {
  for (const collection of await db.collections()) await collection.deleteMany({});
}

/** Each database holds some 200 files open, so a whole run's would pass MongoDB's limit. */
export async function releaseDatabases() {
  for (const url of made.splice(0)) await inDatabase(url, (db) => db.dropDatabase());
  for (const url of borrowed.splice(0)) {
    await inDatabase(url, deleteRows);
    emptied.push(url);
  }
}
