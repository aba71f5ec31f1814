import { Lifetime } from '../../../server/core/lifetime.ts';
import { scratchFolder } from '../../harness/processes.ts';
import { type Figure, inTurns } from '../figures.ts';
import { LARGE, Repository, SHAPES } from '../pages/repository.ts';
import { type Scrolled, scrollThrough } from '../pages/scrolling.ts';
import { Visitor } from '../pages/visitor.ts';
import { WaggleSite } from '../pages/waggle-site.ts';

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const repository = await Repository.cloneInto(await scratchFolder(lifetime));
    const site = await WaggleSite.start(lifetime, repository);
    const visitor = await Visitor.of(site, lifetime);
    const medium = await site.propose(await repository.edit('medium', SHAPES.medium));
    const large = await site.propose(await repository.add('large', LARGE));
    for (const url of [medium, large]) await visitor.readThrough(url);

    const open = (url: string): Promise<number> =>
      visitor.visit((stopwatch) => stopwatch.open(url, visitor.diff));
    const [values, baseline] = await inTurns(
      runs,
      () => open(large),
      () => open(medium),
    );
    yield {
      work: 'First diff of a review of 3,000 files',
      measured: { of: 'Waggle', unit: 'ms', values },
      baseline: { of: '25 files', unit: 'ms', values: baseline },
      goal: 1.5,
    };

    // Added files have one side only, so those that are scrolled are edited.
    await repository.git('push', site.remote, 'large:main');
    const edited = await site.propose(await repository.revise('large', 'revised'));
    const scrolls: Scrolled[] = [];
    for (let run = 0; run < runs; run += 1) {
      await visitor.visit(async (stopwatch) => {
        await stopwatch.open(edited, visitor.diff);
        await visitor.rest();
        scrolls.push(await scrollThrough(stopwatch.page));
      });
    }
    yield {
      work: 'Scroll through it, sideways: longest task, if over 50 ms',
      measured: { of: 'Waggle', unit: 'ms', values: scrolls.map((one) => one.longestTaskMs) },
      goal: 50,
    };
    yield {
      work: 'The heap after that',
      measured: { of: 'Waggle', unit: 'MB', values: scrolls.map((one) => one.heapMegabytes) },
      goal: 200,
    };
  } finally {
    await lifetime.end();
  }
}
