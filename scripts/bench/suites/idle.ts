import { setTimeout as sleep } from 'node:timers/promises';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { memoryOf } from '../../harness/processes.ts';
import { startWaggle } from '../../harness/waggle.ts';
import type { Figure } from '../figures.ts';

const REST_MS = 20_000;

export async function* suite(runs: number): AsyncIterable<Figure> {
  const values: number[] = [];
  for (let run = 0; run < runs; run += 1) {
    await Lifetime.during(async (lifetime) => {
      const waggle = await startWaggle(lifetime);
      await sleep(REST_MS);
      values.push(await memoryOf(waggle.process));
    });
  }
  const measured = { of: 'Waggle', unit: 'MB', values };
  yield { work: 'Idle server, without MongoDB', measured, goal: 150 };
}
