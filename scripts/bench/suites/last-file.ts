import { basename } from 'node:path';
import { Lifetime } from '../../../server/core/lifetime.ts';
import type { Figure } from '../figures.ts';
import { LARGE } from '../pages/repository.ts';
import { Rivals } from '../pages/rivals.ts';
import type { Sight } from '../pages/stopwatch.ts';

const LIMIT_MS = 180_000;

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const rivals = await Rivals.start(lifetime);
    const change = await rivals.repository.add('large', LARGE);
    const at = await rivals.propose(change);
    const last = change.paths.at(-1) ?? '';
    for (const one of [rivals.waggle, rivals.gitea]) await one.readThrough(at(one.site));

    const work = 'Until the last of 3,000 files can be read (stopped at 180 s)';
    yield await rivals.compare({ work, goal: 0.01, runs }, (visitor) =>
      visitor.visit((stopwatch) => {
        const { site } = visitor;
        const sight: Sight = [site.selectors.addedLine, `'${basename(last, '.js')}'`];
        return stopwatch.openAndRepeat(at(site), [sight], site.stepToLastFile, LIMIT_MS);
      }),
    );
  } finally {
    await lifetime.end();
  }
}
