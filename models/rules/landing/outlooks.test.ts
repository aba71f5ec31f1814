import { expect, it } from 'vitest';
import { outlooksOf } from './queue.ts';

const entry = (state, more = {}) => ({ state, since: 0, runs: [], expectedSeconds: 10, ...more });
const testing = entry('testing', { runs: [{ status: 'running', startTime: 0 }] });
const down = { outage: 'The upstream is down.' };

it.each([
  ['on time', [testing, entry('passed')], 5, 'testing 10, passed 10'],
  ['with an overdue test', [testing, entry('passed')], 180, 'overdue null, passed null'],
  ['whose first has passed', [entry('passed'), testing], 5, 'next 5, testing 10'],
  ['in an outage', [entry('passed', down), entry('waiting')], 5, 'outage null, waiting null'],
  ['behind a hidden review', [entry('waiting')], 180, 'waiting null'],
])('tells the truth of a queue %s', (_, entries, now, expected) => {
  const outlooks = outlooksOf(entries, now).map(({ about, landing }) => `${about} ${landing}`);
  expect(outlooks.join(', ')).toBe(expected);
});
