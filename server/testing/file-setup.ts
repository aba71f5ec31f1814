import { aroundAll } from 'vitest';
import { releaseDatabases } from './databases.ts';

// An `afterAll` would run before what a `beforeAll` returns, which may be the end of a server.
aroundAll(async (runFile) => {
  await runFile();
  await releaseDatabases();
});
