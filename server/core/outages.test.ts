import { MongoBulkWriteError, MongoNetworkError } from 'mongodb';
import { expect, it } from 'vitest';
import { outageBehind } from './outages.ts';

it.each([
  ['a lost connection', new MongoNetworkError('connection 25 closed')],
  ['a step-down', { message: 'Primary stepped down while waiting for replication', code: 189 }],
])('knows %s inside a write of several rows', (_name, cause) => {
  expect(outageBehind(new MongoBulkWriteError(cause, {}))?.message).toContain('not answering');
});

it('takes a duplicate key for a fault', () => {
  expect(outageBehind(new MongoBulkWriteError({ message: 'E11000', code: 11_000 }, {}))).toBeNull();
});
