// Downloads MongoDB unless this machine has it. CI runs this ahead of the tests.
import { defaultSearch, findMongod } from '../server/embedded/find-mongod.ts';

export const mongod = await findMongod(await defaultSearch(process.env.WAGGLE_MONGOD, console.log));
