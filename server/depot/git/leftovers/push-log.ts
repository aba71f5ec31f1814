// Git stores a push's objects before the server decides on its refs. So each push has a file in the
// repository that names its tips, and that stays unless refs keep them all.
//
// These files also keep pushes and pruning apart, across processes. Each writes its own file first
// and looks for the other's second, so at least one of the two sees the other.
import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { entriesLike, modifiedAt } from '../../../core/folders.ts';
import type { Push, PushResult } from '../../depot.ts';

const FOLDER = 'waggle-pushes';
const PRUNING = 'pruning';

const TOUCH_MS = 10_000;
const RETRY_MS = 20;

/** A file that has not been touched for this long belongs to a dead process. */
const DEAD_AFTER_MS = { push: 600_000, pruning: 60_000 };

async function whileTouching<Result>(file: string, work: () => Promise<Result>): Promise<Result> {
  const touch = (): Promise<void> => utimes(file, new Date(), new Date()).catch(() => undefined);
  const timer = setInterval(touch, TOUCH_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}

async function isAlive(file: string, deadAfterMs: number): Promise<boolean> {
  return ((await modifiedAt(file)) ?? 0) > Date.now() - deadAfterMs;
}

/** A push for review that changes nothing is accepted, but gets no ref. */
export function keepsEveryTip({ updates }: Push, { verdicts }: PushResult): boolean {
  return updates.every(({ target, to }, index) => {
    const verdict = verdicts[index] ?? {};
    if (to === null) return true;
    if ('refusal' in verdict) return false;
    return verdict.storedAs !== undefined || (target.kind !== 'for' && target.kind !== 'review');
  });
}

/** Runs a push, during which nothing is pruned. `work` calls `onKept` if refs hold all its tips. */
export async function whileLogged<Result>(
  repository: string,
  tips: readonly string[],
  work: (onKept: () => void) => Promise<Result>,
): Promise<Result> {
  if (tips.length === 0) return work(() => undefined);
  const folder = join(repository, FOLDER);
  const name = join(folder, randomUUID());
  const running = `${name}.running`;
  let isKept = false;
  await mkdir(folder, { recursive: true });
  await writeFile(running, tips.join('\n'));
  try {
    return await whileTouching(running, async () => {
      while (await isAlive(join(folder, PRUNING), DEAD_AFTER_MS.pruning)) await sleep(RETRY_MS);
      return work(() => {
        isKept = true;
      });
    });
  } finally {
    // A file that stays as it is counts as a dead process's in time.
    await (isKept ? rm(running) : rename(running, `${name}.ended`)).catch(() => undefined);
  }
}

/** The files of the pushes that were refused or cut short before a time. */
export async function endedPushes(repository: string, before: Date): Promise<string[]> {
  const ended: string[] = [];
  for (const file of await entriesLike(join(repository, FOLDER), /\.(running|ended)$/)) {
    if (file.endsWith('.running') && (await isAlive(file, DEAD_AFTER_MS.push))) continue;
    if (((await modifiedAt(file)) ?? Infinity) < +before) ended.push(file);
  }
  return ended;
}

export async function tipsOf(file: string): Promise<string[]> {
  return (await readFile(file, 'utf8')).match(/^[\da-f]{40,64}$/gm) ?? [];
}

/** Runs `work` and makes new pushes wait for it. While a push is running, it does nothing. */
export async function betweenPushes(repository: string, work: () => Promise<void>): Promise<void> {
  const folder = join(repository, FOLDER);
  const flag = join(folder, PRUNING);
  await mkdir(folder, { recursive: true });
  await writeFile(flag, '');
  try {
    for (const file of await entriesLike(folder, /\.running$/)) {
      if (await isAlive(file, DEAD_AFTER_MS.push)) return;
    }
    await whileTouching(flag, work);
  } finally {
    await rm(flag, { force: true });
  }
}
