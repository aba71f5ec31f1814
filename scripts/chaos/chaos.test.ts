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
    folder: scratchFolder(),
    report() {},
  });
  expect(problems).toEqual([]);
  expect(Object.keys(steps)).toHaveLength(6);
});
