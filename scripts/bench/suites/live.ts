import { Lifetime } from '../../../server/core/lifetime.ts';
import { addSmallReviews } from '../../harness/depot.ts';
import { startWaggle } from '../../harness/waggle.ts';
import { type Figure, inTurns, median, percentile } from '../figures.ts';
import { besideWork, type Scene } from '../live/beside-work.ts';
import { atRate, Deliveries } from '../live/deliveries.ts';
import { renderedPages, wideReview } from '../live/heavy-work.ts';
import { postComment } from '../live/posting.ts';
import { startRelay } from '../live/relays.ts';
import { addPeople, nth } from '../live/team.ts';
import { watchRelay, watchReview } from '../live/watchers.ts';

const WATCHERS = 1000;
const WRITERS = 5;
const COMMENTS = 50;
const PER_SECOND = 4;
/** Comments that nobody watches, which get the server's code compiled. */
const WARM_UP = 500;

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

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const waggle = await startWaggle(lifetime);
    const { admin } = waggle;
    const reviews = await addSmallReviews(lifetime, admin, 4);
    const people = await addPeople(waggle, WATCHERS);
    const scene = { lifetime, people, writers: people.slice(0, WRITERS), runs };
    for (let index = 0; index < WARM_UP; index += 1) {
      await postComment(nth(scene.writers, index), nth(reviews, 0), index);
    }

    yield* await beforeCrowd(scene, nth(reviews, 1));
    const wide = await wideReview(lifetime, admin, runs);
    yield besideWork(scene, nth(reviews, 2), ['a review of 3,000 files is computed', wide]);
    const pages = await renderedPages(lifetime, admin);
    yield besideWork(scene, nth(reviews, 3), ['the HTML of 40 pages is computed', pages]);
  } finally {
    await lifetime.end();
  }
}
