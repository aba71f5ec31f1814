import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { DepotView } from '../../../models/contracts/repositories/depots.ts';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { memoryOf, scratchFolder, until } from '../../harness/processes.ts';
import { startWaggle } from '../../harness/waggle.ts';
import { type Figure, inTurns } from '../figures.ts';
import { generateRepository } from '../import/repository.ts';

const [SMALL, LARGE] = [10_000, 100_000];
const LIMIT_MS = 10 * 60_000;

interface Cost {
  seconds: number;
  megabytes: number;
}

async function repositoryIn(folder: string, commits: number): Promise<string> {
  const repository = join(folder, `${commits}.git`);
  if (!existsSync(repository)) await generateRepository(repository, commits);
  return repository;
}

/** On a new server, so that the peak is this import's. */
async function costOfImport(source: string): Promise<Cost> {
  const lifetime = new Lifetime();
  try {
    const { admin, process: server } = await startWaggle(lifetime);
    async function isReady(): Promise<boolean> {
      const { depots } = await admin.call<{ depots: [DepotView] }>('GET', 'depots/imported');
      if (depots[0].error) throw new Error(depots[0].error);
      return depots[0].status === 'ready';
    }
    const start = performance.now();
    await admin.call('POST', 'depots', { name: 'imported', source });
    await until('the import is done', isReady, LIMIT_MS);
    const seconds = (performance.now() - start) / 1000;
    return { seconds, megabytes: await memoryOf(server, 'VmHWM') };
  } finally {
    await lifetime.end();
  }
}

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const folder = process.env.WAGGLE_BENCH_SITES ?? (await scratchFolder(lifetime));
    const large = await repositoryIn(folder, LARGE);
    const small = await repositoryIn(folder, SMALL);
    const [ofLarge, ofSmall] = await inTurns(
      runs,
      () => costOfImport(large),
      () => costOfImport(small),
    );
    const figure = (work: string, cost: keyof Cost, unit: string, goal: number): Figure => ({
      work: `Import of 100,000 commits: ${work}`,
      measured: { of: 'Waggle', unit, values: ofLarge.map((one) => one[cost]) },
      baseline: { of: 'of 10,000', unit, values: ofSmall.map((one) => one[cost]) },
      goal,
    });
    yield figure('time', 'seconds', 's', 11);
    yield figure("the server's peak memory", 'megabytes', 'MB', 2);
  } finally {
    await lifetime.end();
  }
}
