// WAGGLE_BENCH_SITES names a folder in which the generated sites are kept for the next time.
// WAGGLE_BENCH_ONLY is a regular expression for the rows to measure.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { scratchFolder } from '../../harness/processes.ts';
import { type Figure, inTurns, median } from '../figures.ts';
import { Browser } from '../scale/browser.ts';
import { generateSite } from '../scale/generate.ts';
import { OPERATIONS, type Operation } from '../scale/operations.ts';

const [SMALL, LARGE] = [10_000, 1_000_000];
/** One call takes only milliseconds, so a run is the median of several. */
const CALLS_PER_RUN = 5;

async function siteIn(folder: string, size: number): Promise<string> {
  const site = join(folder, String(size));
  if (!existsSync(site)) await generateSite(site, size);
  return site;
}

async function timed(browser: Browser, [, ask]: Operation): Promise<number> {
  const times = [];
  for (let call = 0; call < CALLS_PER_RUN; call += 1) {
    const start = performance.now();
    await ask(browser);
    times.push(performance.now() - start);
  }
  return median(times);
}

export async function* suite(runs: number): AsyncIterable<Figure> {
  const { WAGGLE_BENCH_SITES, WAGGLE_BENCH_ONLY = '' } = process.env;
  const operations = OPERATIONS.filter(([name]) => new RegExp(WAGGLE_BENCH_ONLY).test(name));
  const lifetime = new Lifetime();
  try {
    const folder = WAGGLE_BENCH_SITES ?? (await scratchFolder(lifetime));
    const large = await Browser.visit(lifetime, await siteIn(folder, LARGE));
    const small = await Browser.visit(lifetime, await siteIn(folder, SMALL));
    // The first call reads from disk, and runs code that is not compiled yet.
    for (const [, ask] of operations) await Promise.all([ask(large), ask(small)]);

    for (const operation of operations) {
      const [values, baseline] = await inTurns(
        runs,
        () => timed(large, operation),
        () => timed(small, operation),
      );
      yield {
        work: `${operation[0]}, at 1,000,000`,
        measured: { of: 'Waggle', unit: 'ms', values },
        baseline: { of: 'at 10,000', unit: 'ms', values: baseline },
        goal: 2,
      };
    }
  } finally {
    await lifetime.end();
  }
}
