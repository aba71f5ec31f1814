import { expect, it } from 'vitest';
import { shortageOf } from './free-space.ts';

const GB = 2 ** 30;
const data = (free, total = 100) => ({ disk: 'data', free: free * GB, total: total * GB });

it('warns at 5 GB and keeps 1 GB, or less of a small disk', () => {
  expect(shortageOf([data(5)], {})).toBeNull();
  expect(shortageOf([data(4)], {})).toEqual({ disk: 'data', isFull: false, below: 5 * GB });
  expect(shortageOf([data(0.9)], {})).toEqual({ disk: 'data', isFull: true, below: GB });
  expect(shortageOf([data(0.5, 1)], {})).toBeNull();
  expect(shortageOf([data(0, 0)], {})).toBeNull();
});

it("counts what is arriving against the data folder's disk, and names a full disk first", () => {
  const database = (free) => ({ ...data(free), disk: 'database' });
  expect(shortageOf([data(6)], {}, 5.5 * GB)).toMatchObject({ isFull: true });
  expect(shortageOf([data(60), database(6)], {}, 5.5 * GB)).toBeNull();
  expect(shortageOf([data(4), database(0)], {})).toMatchObject({ disk: 'database', isFull: true });
});
