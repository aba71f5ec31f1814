import { expect, it } from 'vitest';
import { scratchFolder } from '../../server/testing/scratch.ts';
import { FAULTS } from './faults.ts';
import { runChaos } from './run.ts';

it('a cluster loses and doubles nothing in one fault of each kind', {
  timeout: 400_000,
}, async () => {
  const faults = Object.keys(FAULTS).length;
  const { steps, problems } = await runChaos({
    seed: 1,
    faults,
    // At their usual pace the clients would take a core away from the other tests.
    pauseMs: 2000,
    folder: scratchFolder(),
    report() {},
  });
  expect(problems).toEqual([]);
  expect(Object.keys(steps)).toHaveLength(6);
});
