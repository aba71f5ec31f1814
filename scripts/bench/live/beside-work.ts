import { setTimeout as sleep } from 'node:timers/promises';
import type { Lifetime } from '../../../server/core/lifetime.ts';
import type { Account } from '../../harness/waggle.ts';
import { type Figure, inTurns } from '../figures.ts';
import { atRate, Deliveries } from './deliveries.ts';
import type { HeavyWork } from './heavy-work.ts';
import { postComment } from './posting.ts';
import { nth } from './team.ts';
import { watchReview } from './watchers.ts';

const PER_SECOND = 20;

export interface Scene {
  lifetime: Lifetime;
  people: Account[];
  writers: Account[];
  runs: number;
}

/** The slowest comment while the server is at some work, and while it is not. */
export async function besideWork(
  { lifetime, writers, runs }: Scene,
  review: number,
  [what, work]: [string, HeavyWork],
): Promise<Figure> {
  const deliveries = new Deliveries();
  await watchReview(lifetime, nth(writers, 0), review, deliveries.receiver());
  let lastTook = 0;

  async function slowestDuring(running: Promise<void>): Promise<number> {
    const start = performance.now();
    let isOver = false;
    const ended = running.finally(() => {
      isOver = true;
      lastTook = performance.now() - start;
    });
    const posting = atRate(
      PER_SECOND,
      () => !isOver,
      (index) => postComment(nth(writers, index), review, deliveries.send(1)),
    );
    await Promise.all([ended, posting]);
    return Math.max(...(await deliveries.collectAll()));
  }

  const [busy, quiet] = await inTurns(
    runs,
    (run) => slowestDuring(work(run)),
    () => slowestDuring(sleep(lastTook)),
  );
  return {
    work: `Slowest comment while ${what}`,
    measured: { of: 'Waggle', unit: 'ms', values: busy },
    baseline: { of: 'with nothing else to do', unit: 'ms', values: quiet },
  };
}
