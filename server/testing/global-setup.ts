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
  return async () => {
    await mongo.release();
    removeScratch();
  };
}
