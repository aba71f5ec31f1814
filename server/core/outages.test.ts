import { MongoBulkWriteError, MongoNetworkError } from 'mongodb';
import { expect, it } from 'vitest';
import { asUnavailable } from './outages.ts';

it.each([
  ['a lost connection', new MongoNetworkError('connection 25 closed')],
  ['a step-down', { message: 'Primary stepped down while waiting for replication', code: 189 }],
])('knows %s inside a write of several rows', (_name, cause) => {
  expect(asUnavailable(new MongoBulkWriteError(cause, {}))?.message).toContain('not answering');
});

it('takes a duplicate key for a fault', () => {
  expect(
    asUnavailable(new MongoBulkWriteError({ message: 'E11000', code: 11_000 }, {})),
  ).toBeNull();
});
