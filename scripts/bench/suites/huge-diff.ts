import { Lifetime } from '../../../server/core/lifetime.ts';
import { addSmallReviews } from '../../harness/depot.ts';
import { startWaggle } from '../../harness/waggle.ts';
import type { Figure } from '../figures.ts';
import { besideWork } from '../live/beside-work.ts';
import { hugeDiff } from '../live/heavy-work.ts';
import { postComment } from '../live/posting.ts';
import { addPeople, nth } from '../live/team.ts';

const WRITERS = 5;
/** Comments that get the server's code compiled. */
const WARM_UP = 500;

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const waggle = await startWaggle(lifetime);
    const reviews = await addSmallReviews(lifetime, waggle.admin, 2);
    const writers = await addPeople(waggle, WRITERS);
    for (let index = 0; index < WARM_UP; index += 1) {
      await postComment(nth(writers, index), nth(reviews, 0), index);
    }
    const scene = { lifetime, people: writers, writers, runs };
    const huge = await hugeDiff(lifetime, waggle.admin, runs);
    const what = 'the diff of a 20 MB file is computed';
    yield { ...(await besideWork(scene, nth(reviews, 1), [what, huge])), goal: 2 };
  } finally {
    await lifetime.end();
  }
}
