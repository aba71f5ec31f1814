import { setTimeout as sleep } from 'node:timers/promises';
import { commitOn, push } from '../../harness/depot.ts';
import { fastImport } from '../../harness/fast-import.ts';
import type { Account } from '../../harness/waggle.ts';
import { type Figure, inTurns } from '../figures.ts';
import type { HeavyWork } from '../live/heavy-work.ts';

const PAUSE_MS = 100;

/** Pushes one small change for review, and says how long that took. */
export type SmallPush = () => Promise<number>;

/** `folder` is a repository with the depot's `main`. */
export function smallPushes(colleague: Account, depot: string, folder: string): SmallPush {
  let count = 0;
  return async () => {
    const branch = `small${count++}`;
    const commit = commitOn(branch, { [`${branch}.txt`]: 'small\n' }, 'refs/heads/main');
    await fastImport(folder, [commit]);
    const start = performance.now();
    await push(colleague, { depot, folder }, ['-o', 'new', `${branch}:refs/for/main`]);
    return performance.now() - start;
  };
}

/** The slowest of a colleague's pushes while the server is at some work, and while it is not. */
export async function pushesBeside(
  runs: number,
  smallPush: SmallPush,
  [what, work]: [string, HeavyWork],
): Promise<Figure> {
  let lastTook = 0;

  async function slowestDuring(running: Promise<void>): Promise<number> {
    const start = performance.now();
    let isOver = false;
    let slowest = 0;
    const ended = running.finally(() => {
      isOver = true;
      lastTook = performance.now() - start;
    });
    async function keepPushing(): Promise<void> {
      while (!isOver) {
        slowest = Math.max(slowest, await smallPush());
        await sleep(PAUSE_MS);
      }
    }
    await Promise.all([ended, keepPushing()]);
    return slowest;
  }

  const [busy, quiet] = await inTurns(
    runs,
    (run) => slowestDuring(work(run)),
    () => slowestDuring(sleep(lastTook)),
  );
  return {
    work: `Slowest push by a colleague while ${what}`,
    measured: { of: 'Waggle', unit: 'ms', values: busy },
    baseline: { of: 'with nothing else to do', unit: 'ms', values: quiet },
  };
}
