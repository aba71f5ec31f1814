// Good reviews that are all committed at once, behind a test of a fixed length.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { addDepot, requestReview } from '../../harness/depot.ts';
import { until } from '../../harness/processes.ts';
import { addQueueTest } from '../../harness/runner.ts';
import { type Account, startWaggle } from '../../harness/waggle.ts';
import type { Figure } from '../figures.ts';

const REVIEWS = 20;
const TEST_SECONDS = 5;
const POLL_MS = 100;
const PATIENCE_MS = 600_000;

/** From the first Commit until the last review has landed. */
async function secondsToLand(lifetime: Lifetime, admin: Account, depot: string): Promise<number> {
  const changes = Array.from({ length: REVIEWS }, (_, n) => ({ [`${n}.txt`]: `${n}\n` }));
  await addDepot(lifetime, admin, { name: depot, base: { 'start.txt': 'Start\n' }, changes });
  await addQueueTest(lifetime, admin, { depot, members: ['admin'] }, async ({ update }) => {
    await sleep(TEST_SECONDS * 1000);
    await admin.call('POST', update, { status: 'pass' });
  });
  const ids: number[] = [];
  for (const index of changes.keys()) ids.push(await requestReview(admin, depot, index));

  async function hasLanded(id: number): Promise<boolean> {
    const { reviews } = await admin.call<{ reviews: [{ pending: boolean }] }>(
      'GET',
      `reviews/${id}`,
    );
    if (reviews[0].pending) await sleep(POLL_MS);
    return !reviews[0].pending;
  }

  const start = performance.now();
  for (const id of ids) {
    await admin.call('POST', `reviews/${id}/transitions`, { transition: 'approved:commit' });
  }
  for (const id of ids.toReversed()) {
    await until(`review ${id} lands`, () => hasLanded(id), PATIENCE_MS);
  }
  return (performance.now() - start) / 1000;
}

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const { admin, data } = await startWaggle(lifetime);
    await admin.call('PATCH', 'settings', { outbound: { allow: ['127.0.0.1'] } });
    const work = `Land ${REVIEWS} reviews behind a test of ${TEST_SECONDS} s`;
    const values: number[] = [];
    for (let run = 0; run < runs; run += 1) {
      values.push(await secondsToLand(lifetime, admin, `together${run}`));
    }
    yield { work, measured: { of: 'Waggle', unit: 's', values }, goal: 3 * TEST_SECONDS };

    // Nearly all of this is waiting, so one run tells enough.
    await writeFile(join(data, 'waggle.json'), JSON.stringify({ reviews: { queue_window: 1 } }));
    await admin.call('POST', 'settings/reload');
    const inSeries = [await secondsToLand(lifetime, admin, 'series')];
    yield {
      work: `${work}, one at a time`,
      measured: { of: 'Waggle', unit: 's', values: inSeries },
    };
  } finally {
    await lifetime.end();
  }
}
