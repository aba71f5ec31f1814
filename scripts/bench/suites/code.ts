// Search and definitions in a repository of 20,000 files.
import { join } from 'node:path';
import type { GrepResult, Symbols } from '../../../models/contracts/repositories/code.ts';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { scratchFolder, until } from '../../harness/processes.ts';
import { startWaggle } from '../../harness/waggle.ts';
import { importDepot, LIMIT_MS, outputOf } from '../code/depots.ts';
import { FILES, functionIn, generateRepository } from '../code/repository.ts';
import { type Figure, inTurns } from '../figures.ts';

async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const source = join(await scratchFolder(lifetime), 'code.git');
    await generateRepository(source, runs);
    const { admin, url } = await startWaggle(lifetime);
    await importDepot(admin, 'code', source);

    const nameFor = (run: number): string => functionIn(15_000 + run, 3);
    async function search(run: number): Promise<void> {
      const path = `depots/code/grep?rev=v${run}&q=${nameFor(run)}`;
      const { matches } = await admin.call<GrepResult>('GET', path);
      if (matches.length === 0) throw new Error(`${path} found nothing.`);
    }
    async function define(rev: string, run: number): Promise<void> {
      const path = `depots/code/symbols?rev=${rev}&name=${nameFor(run)}`;
      const { definitions } = await admin.call<Symbols>('GET', path);
      if (definitions.length !== 1) throw new Error(`${path} found ${definitions.length}.`);
    }
    async function metric(name: string): Promise<number> {
      const text = await (await fetch(`${url}/metrics`, { headers: admin.headers })).text();
      return Number(new RegExp(`^waggle_name_index_${name} (.+)`, 'm').exec(text)?.[1]);
    }
    const ms = (of: string, values: number[]): Figure['measured'] => ({ of, unit: 'ms', values });

    const [searches, greps] = await inTurns(
      runs,
      (run) => timeOf(() => search(run)),
      (run) => timeOf(() => outputOf('git', ['grep', '-nIF', nameFor(run), `v${run}`], source)),
    );
    yield {
      work: 'A search',
      measured: ms('Waggle', searches),
      baseline: ms('git grep', greps),
      goal: 1.3,
    };

    const first = await timeOf(() => define('main', 0));
    yield { work: 'The first definition, with no index', measured: ms('Waggle', [first]) };
    const isIndexed = async (): Promise<boolean> => (await metric('files_total')) >= FILES;
    const indexing = await timeOf(() => until('the base is indexed', isIndexed, LIMIT_MS));
    yield { work: 'Indexing, in the background', measured: ms('Waggle', [indexing]) };

    const sizes = await outputOf(
      'git',
      ['ls-tree', '-r', '--format=%(objectsize)', 'main'],
      source,
    );
    const text = sizes.split('\n').reduce((sum, size) => sum + Number(size), 0);
    yield {
      work: 'Size of the index',
      measured: { of: 'Waggle', unit: 'MB', values: [(await metric('bytes')) / 1e6] },
      baseline: { of: 'the text', unit: 'MB', values: [text / 1e6] },
      goal: 0.1,
    };

    const [lookups, beside] = await inTurns(
      runs,
      (run) => timeOf(() => define(`v${run}`, run)),
      (run) => timeOf(() => search(run)),
    );
    yield {
      work: 'A definition and its references in a new version',
      measured: ms('Waggle', lookups),
      baseline: ms('a search', beside),
      goal: 1,
    };
  } finally {
    await lifetime.end();
  }
}
