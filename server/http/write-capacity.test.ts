import { expect, it } from 'vitest';
import { WriteCapacity } from './write-capacity.ts';

it('refuses whoever has their share, then everyone, and has room again afterwards', async () => {
  const capacity = new WriteCapacity(4);
  let finish: () => void;
  const unfinished = new Promise((resolve) => {
    finish = resolve;
  });
  const admitted = [];
  const write = (user) => capacity.run(user, () => admitted.push(user) && unfinished);

  const writes = Promise.allSettled([...'aaaaabbbcde'].map(write));
  expect(admitted.join('')).toBe('aaaabbcd');
  finish();
  const refused = (await writes).flatMap(({ reason }) => reason ?? []);
  expect(refused).toMatchObject(Array(3).fill({ status: 503, retryAfterSeconds: 2 }));

  await write('a');
  expect(admitted).toHaveLength(9);
});
