import { MongoClient } from 'mongodb';
import { embedDatabase } from '../embedded/embedded-database.ts';
import { openScratch, scratchFolder } from './scratch.ts';

/** One real MongoDB for the whole run. Each test server gets a database of its own in it. */
export default async function setup() {
  const removeScratch = openScratch();
  const mongo = await embedDatabase(
    { data: scratchFolder(), mongod: process.env.WAGGLE_MONGOD },
    { attach: false, report: console.log },
  );
  process.env.TEST_MONGO_URL = mongo.url;
  // A query that no index serves now fails whichever test makes it.
  const client = new MongoClient(mongo.url);
  await client.db().admin().command({ setParameter: 1, notablescan: true });
  await client.close();
  return async () => {
    await mongo.release();
    removeScratch();
  };
}
