import { Lifetime } from '../../../server/core/lifetime.ts';
import type { Figure } from '../figures.ts';
import { SHAPES } from '../pages/repository.ts';
import { type Addresses, Rivals } from '../pages/rivals.ts';
import type { Sight } from '../pages/stopwatch.ts';
import { Visitor } from '../pages/visitor.ts';

const COMMENT_BOX: Sight = ['textarea:focus', ''];
const STARTED_APP: Sight = ['body[data-ready]', ''];
const BOX_LIMIT_MS = 20_000;
/** With the others, they fill a page of either list. */
const FILLERS = 17;

const SCRIPT_BYTES = `performance.getEntriesByType('resource')
  .filter(({ name, startTime }) => name.endsWith('.js') && startTime < SHOWN)
  .filter(({ name }) => !name.includes('/worker-'))
  .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)`;

async function proposeAndRead(rivals: Rivals, name: keyof typeof SHAPES): Promise<Addresses> {
  const at = await rivals.propose(await rivals.repository.edit(name, SHAPES[name]));
  for (const visitor of [rivals.waggle, rivals.gitea]) await visitor.readThrough(at(visitor.site));
  return at;
}

function byAddress(
  at: Addresses,
  sights: 'diff' | 'diffAndThreads',
): (visitor: Visitor) => Promise<number> {
  return (visitor: Visitor): Promise<number> =>
    visitor.visit((stopwatch) => stopwatch.open(at(visitor.site), visitor[sights]));
}

function fromList(visitor: Visitor): Promise<number> {
  return visitor.visit(async (stopwatch) => {
    await stopwatch.page.goto(visitor.site.addresses.reviews);
    await visitor.rest();
    const link = await visitor.site.linkToReview(stopwatch.page, 'medium');
    return stopwatch.click(link, visitor.diffAndThreads);
  });
}

function untilCommentBox(visitor: Visitor, at: Addresses): Promise<number> {
  const step = `window.hasAsked ||= ${visitor.site.askForCommentBox}`;
  return visitor.visit((stopwatch) =>
    stopwatch.openAndRepeat(at(visitor.site), [COMMENT_BOX], step, BOX_LIMIT_MS),
  );
}

function openList(visitor: Visitor, page: 'reviews' | 'home'): Promise<number> {
  const { addresses, selectors } = visitor.site;
  return visitor.visit((stopwatch) =>
    stopwatch.open(addresses[page], [[selectors.listed, 'filler']]),
  );
}

async function* lists(rivals: Rivals, runs: number): AsyncIterable<Figure> {
  for (let index = 0; index < FILLERS; index += 1) {
    await rivals.propose(await rivals.repository.edit(`filler${index}`, SHAPES.small));
  }
  const works = { reviews: 'Open the list of reviews by URL', home: 'Open the home page by URL' };
  for (const page of ['reviews', 'home'] as const) {
    for (const visitor of [rivals.waggle, rivals.gitea]) {
      await visitor.readThrough(visitor.site.addresses[page]);
    }
    yield await rivals.compare({ work: works[page], goal: 0.6, runs }, (visitor) =>
      openList(visitor, page),
    );
  }
}

/** In a browser that has never been there. */
function atFirstSight({ site }: Visitor, at: Addresses): Promise<number> {
  return Lifetime.during(async (lifetime) =>
    byAddress(at, 'diffAndThreads')(await Visitor.of(site, lifetime)),
  );
}

/** All that was asked for before the app answered, but for the worker that adds colour later. */
function scriptKilobytes(visitor: Visitor, at: Addresses): Promise<number> {
  return visitor.visit(async (stopwatch) => {
    const shown = await stopwatch.open(at(visitor.site), [STARTED_APP]);
    return (
      (await stopwatch.page.evaluate<number>(SCRIPT_BYTES.replace('SHOWN', `${shown}`))) / 1000
    );
  });
}

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const rivals = await Rivals.start(lifetime);
    const medium = await proposeAndRead(rivals, 'medium');
    yield await rivals.compare(
      { work: 'Open a review of 25 files and 50 comments by URL', goal: 0.2, runs },
      byAddress(medium, 'diffAndThreads'),
    );
    yield await rivals.compare({ work: 'The same by a click', goal: 0.1, runs }, fromList);
    yield await rivals.compare(
      { work: 'The same by URL, until a comment box takes typing', goal: 0.35, runs },
      (visitor) => untilCommentBox(visitor, medium),
    );

    const unseen: Addresses[] = [];
    for (let run = 0; run < runs; run += 1) {
      unseen.push(
        await rivals.propose(await rivals.repository.edit(`unseen${run}`, SHAPES.medium)),
      );
    }
    yield await rivals.compare(
      { work: 'The same with an empty cache and a new diff', goal: 0.35, runs },
      (visitor, run) => atFirstSight(visitor, unseen[run] as Addresses),
    );
    yield await rivals.compare(
      { work: 'Open a review of 3 files by URL', goal: 0.6, runs },
      byAddress(await proposeAndRead(rivals, 'small'), 'diff'),
    );
    yield await rivals.compare(
      { work: 'Open a review with 500 comments by URL', goal: 0.15, runs },
      byAddress(await proposeAndRead(rivals, 'chatty'), 'diffAndThreads'),
    );

    yield* lists(rivals, runs);

    const values = [await scriptKilobytes(rivals.waggle, medium)];
    const measured = { of: 'Waggle', unit: 'KB', values };
    yield { work: 'JavaScript before a review is usable, compressed', measured, goal: 200 };
  } finally {
    await lifetime.end();
  }
}
