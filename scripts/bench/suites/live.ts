import { setTimeout as sleep } from 'node:timers/promises';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { addSmallReviews } from '../../harness/depot.ts';
import { type Account, startWaggle } from '../../harness/waggle.ts';
import { type Figure, inTurns, median, percentile } from '../figures.ts';
import { atRate, Deliveries } from '../live/deliveries.ts';
import { type HeavyWork, hugeDiff, renderedPages, wideReview } from '../live/heavy-work.ts';
import { postComment } from '../live/posting.ts';
import { startRelay } from '../live/relays.ts';
import { addPeople, nth } from '../live/team.ts';
import { watchRelay, watchReview } from '../live/watchers.ts';

const WATCHERS = 1000;
const WRITERS = 5;
const COMMENTS = 50;
const PER_SECOND = 4;
const PER_SECOND_BESIDE_WORK = 20;
/** Comments that nobody watches, which get the server's code compiled. */
const WARM_UP = 500;

interface Scene {
  lifetime: Lifetime;
  people: Account[];
  writers: Account[];
  runs: number;
}

async function round(deliveries: Deliveries, post: (number: number) => unknown): Promise<number[]> {
  await atRate(
    PER_SECOND,
    (index) => index < COMMENTS,
    () => post(deliveries.send(WATCHERS)),
  );
  return deliveries.collectAll();
}

async function beforeCrowd(scene: Scene, review: number): Promise<Figure[]> {
  const { lifetime, people, writers, runs } = scene;
  const relay = { url: await startRelay(lifetime, 'comment-relay'), authorization: '' };
  for (let index = 0; index < WARM_UP; index += 1) await postComment(relay, review, index);

  const [own, relayed] = [new Deliveries(), new Deliveries()];
  for (const person of people) {
    await watchReview(lifetime, person, review, own.receiver());
    await watchRelay(lifetime, relay.url, relayed.receiver());
  }
  const rounds = [
    () => round(own, (number) => postComment(nth(writers, number), review, number)),
    () => round(relayed, (number) => postComment(relay, review, number)),
  ] as const;
  // The first round only warms up.
  await inTurns(1, ...rounds);
  const [measured, baseline] = await inTurns(runs, ...rounds);

  const figure = (work: string, of: (delays: number[]) => number): Figure => ({
    work: `Comment posted, stored and seen by 1,000 watchers, ${work}`,
    measured: { of: 'Waggle', unit: 'ms', values: measured.map(of) },
    baseline: { of: 'ws relay', unit: 'ms', values: baseline.map(of) },
  });
  return [
    { ...figure('p99', (delays) => percentile(delays, 0.99)), goal: 1.5 },
    figure('median', median),
  ];
}

async function besideWork(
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
      PER_SECOND_BESIDE_WORK,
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
    work: `Slowest comment while ${what} is computed`,
    measured: { of: 'Waggle', unit: 'ms', values: busy },
    baseline: { of: 'with nothing else to do', unit: 'ms', values: quiet },
  };
}

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const waggle = await startWaggle(lifetime);
    const { admin } = waggle;
    const reviews = await addSmallReviews(lifetime, admin, 5);
    const people = await addPeople(waggle, WATCHERS);
    const scene = { lifetime, people, writers: people.slice(0, WRITERS), runs };
    for (let index = 0; index < WARM_UP; index += 1) {
      await postComment(nth(scene.writers, index), nth(reviews, 0), index);
    }

    yield* await beforeCrowd(scene, nth(reviews, 1));
    const huge = await hugeDiff(lifetime, admin, runs);
    yield besideWork(scene, nth(reviews, 2), ['the diff of a 20 MB file', huge]);
    const wide = await wideReview(lifetime, admin, runs);
    yield besideWork(scene, nth(reviews, 3), ['a review of 3,000 files', wide]);
    const pages = await renderedPages(lifetime, admin);
    yield besideWork(scene, nth(reviews, 4), ['the HTML of 40 pages', pages]);
  } finally {
    await lifetime.end();
  }
}
