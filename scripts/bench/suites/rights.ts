import { setTimeout as sleep } from 'node:timers/promises';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { addSmallReviews } from '../../harness/depot.ts';
import { startWaggle } from '../../harness/waggle.ts';
import type { Figure } from '../figures.ts';
import { besideWork } from '../live/beside-work.ts';
import { postComment } from '../live/posting.ts';
import { addPeople, nth } from '../live/team.ts';
import { watchPage } from '../live/watchers.ts';

const WATCHERS = 1000;
const WRITERS = 5;
/** Comments that get the server's code compiled. */
const WARM_UP = 300;
/** What an edit sets off goes on after its reply. */
const AFTERMATH_MS = 5000;

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const waggle = await startWaggle(lifetime);
    const { admin } = waggle;
    const reviews = await addSmallReviews(lifetime, admin, 4);
    const people = await addPeople(waggle, WATCHERS);
    const scene = { lifetime, people, writers: people.slice(0, WRITERS), runs };
    await admin.call('POST', 'groups', { name: 'others', users: [admin.user] });
    for (let index = 0; index < WARM_UP; index += 1) {
      await postComment(nth(scene.writers, index), nth(reviews, 0), index);
    }
    for (const person of people) await watchPage(lifetime, person, nth(reviews, 1));

    async function whileEditing(
      review: number,
      what: string,
      edit: (run: number) => object,
    ): Promise<Figure> {
      async function work(run: number): Promise<void> {
        await admin.call('PATCH', 'groups/others', edit(run));
        await sleep(AFTERMATH_MS);
      }
      return { ...(await besideWork(scene, review, [what, work])), goal: 3 };
    }

    yield whileEditing(nth(reviews, 2), 'a group is described, beside 1,000 open pages', (run) => ({
      description: `Take ${run}`,
    }));
    yield whileEditing(nth(reviews, 3), 'a member of that group is replaced', (run) => ({
      users: [nth(people, WRITERS + run).user],
    }));
  } finally {
    await lifetime.end();
  }
}
