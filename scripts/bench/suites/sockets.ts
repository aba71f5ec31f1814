import { cp } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { addSmallReviews } from '../../harness/depot.ts';
import { memoryOf, scratchFolder } from '../../harness/processes.ts';
import { Account, startWaggle } from '../../harness/waggle.ts';
import { type Figure, percentile } from '../figures.ts';
import { atRate, Deliveries } from '../live/deliveries.ts';
import { postComment } from '../live/posting.ts';
import { addPeople, nth } from '../live/team.ts';
import { watchReview } from '../live/watchers.ts';

const SOCKETS = 10_000;
const REVIEWS = 500;
const PEOPLE = 1000;
const PER_REVIEW = SOCKETS / REVIEWS;
const PER_SECOND = Number(process.env.BENCH_RATE ?? 200);
/** So few that each comment finds the server idle. */
const IDLE = { perSecond: 10, comments: 200 };
const SECONDS = Number(process.env.BENCH_SECONDS ?? 120);
const REST_MS = 2000;

type Outcome = Record<'faults' | 'kilobytes' | 'rate' | 'p99' | 'idleP99', number>;

interface Site {
  folder: string;
  reviews: number[];
  people: Account[];
}

async function makeSite(lifetime: Lifetime, folder: string): Promise<Site> {
  const waggle = await startWaggle(lifetime, folder);
  const reviews = await addSmallReviews(lifetime, waggle.admin, REVIEWS);
  return { folder, reviews, people: await addPeople(waggle, PEOPLE) };
}

/** On a server that has just started, with a copy of the site. */
async function measure(lifetime: Lifetime, { folder, reviews, ...site }: Site): Promise<Outcome> {
  const copy = await scratchFolder(lifetime);
  await cp(folder, copy, { recursive: true, filter: (path) => !path.endsWith('.sock') });
  const waggle = await startWaggle(lifetime, copy);
  const people = site.people.map(({ user, token }) => new Account(waggle.url, user, token));
  await sleep(REST_MS);
  const idle = await memoryOf(waggle.process);

  const deliveries = new Deliveries();
  const watchersOf = (index: number): typeof people =>
    Array.from({ length: PER_REVIEW }, (_, seat) => nth(people, index * PER_REVIEW + seat));
  for (const [index, review] of reviews.entries()) {
    await Promise.all(
      watchersOf(index).map((one) => watchReview(lifetime, one, review, deliveries.receiver())),
    );
  }

  function post(index: number): Promise<void> {
    // Four of a review's watchers take turns to write.
    const writer = nth(watchersOf(index % REVIEWS), Math.floor(index / REVIEWS) % 4);
    return postComment(writer, nth(reviews, index), deliveries.send(PER_REVIEW));
  }
  await atRate(IDLE.perSecond, (index) => index < IDLE.comments, post);
  const idleP99 = percentile(await deliveries.collectAll(), 0.99);

  const comments = PER_SECOND * SECONDS;
  const start = performance.now();
  await atRate(PER_SECOND, (index) => index < comments, post);
  const rate = (comments * 1000) / (performance.now() - start);
  const { delays, lost } = await deliveries.collect();
  return {
    faults: lost + deliveries.doubled,
    kilobytes: (((await memoryOf(waggle.process, 'VmHWM')) - idle) * 1024) / SOCKETS,
    rate,
    idleP99,
    p99: percentile(delays, 0.99),
  };
}

export async function* suite(runs: number): AsyncIterable<Figure> {
  const outcomes: Outcome[] = [];
  await Lifetime.during(async (whole) => {
    const folder = await scratchFolder(whole);
    const site = await Lifetime.during((lifetime) => makeSite(lifetime, folder));
    for (let run = 0; run < runs; run += 1) {
      outcomes.push(await Lifetime.during((lifetime) => measure(lifetime, site)));
    }
  });
  const figure = (work: string, field: keyof Outcome, unit: string): Figure => ({
    work: `10,000 sockets over 500 reviews for ${SECONDS} s: ${work}`,
    measured: { of: 'Waggle', unit, values: outcomes.map((outcome) => outcome[field]) },
  });
  yield { ...figure('lost or doubled', 'faults', 'deliveries'), goal: 0 };
  yield { ...figure('peak memory above idle, per socket', 'kilobytes', 'KB'), goal: 50 };
  yield figure(`rate reached, of ${PER_SECOND}`, 'rate', 'comments/s');
  const idle = { ...figure('', 'idleP99', 'ms').measured, of: 'idle' };
  yield { ...figure('post to delivery, p99', 'p99', 'ms'), baseline: idle, goal: 10 };
}
