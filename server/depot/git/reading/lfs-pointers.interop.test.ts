import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { parseLfsPointer } from '../../../../models/rules/repositories/lfs-pointer.ts';
import { POINTER_SAMPLES } from '../../../testing/pointer-samples.ts';

it.each(POINTER_SAMPLES)('agrees with the real git-lfs on a text with %s', (_name, input) => {
  const { status } = spawnSync('git-lfs', ['pointer', '--check', '--stdin'], { input });
  expect(status).toBe(parseLfsPointer(input) ? 0 : 1);
});
