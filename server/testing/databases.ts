import { randomUUID } from 'node:crypto';
import { MongoClient } from 'mongodb';

const made: string[] = [];

export function newDatabaseUrl() {
  const url = process.env.TEST_MONGO_URL.replace('/waggle?', `/${randomUUID()}?`);
  made.push(url);
  return url;
}

/** Each holds some 200 files open, and a whole run's would be more than MongoDB may have. */
export async function dropDatabases() {
  for (const url of made.splice(0)) {
    const client = new MongoClient(url);
    await client.db().dropDatabase();
    await client.close();
  }
}
