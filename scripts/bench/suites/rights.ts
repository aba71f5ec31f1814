import { setTimeout as sleep } from 'node:timers/promises';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { addDepot, addSmallReviews, requestReview } from '../../harness/depot.ts';
import { type Account, startWaggle } from '../../harness/waggle.ts';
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

/** Reviews for `main`, in a depot whose branch `secret` belongs to a private project. */
async function addMovableReviews(
  lifetime: Lifetime,
  admin: Account,
  count: number,
): Promise<number[]> {
  const changes = Array.from({ length: count }, (_, index) => ({ 'file.txt': `${index}\n` }));
  const pushed = [['main'], ['main:refs/heads/secret', 'refs/heads/topic*:refs/heads/topic*']];
  await addDepot(lifetime, admin, { name: 'moving', base: { 'file.txt': '' }, changes, pushed });
  const branches = [{ name: 'Secret', paths: '//moving/secret/...' }];
  await admin.call('POST', 'projects', {
    name: 'Secret',
    members: [admin.user],
    private: true,
    branches,
  });
  const ids = [];
  for (const index of changes.keys()) ids.push(await requestReview(admin, 'moving', index));
  return ids;
}

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const waggle = await startWaggle(lifetime);
    const { admin } = waggle;
    const reviews = await addSmallReviews(lifetime, admin, 5);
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
      edit: (run: number) => Promise<unknown>,
    ): Promise<Figure> {
      async function work(run: number): Promise<void> {
        await edit(run);
        await sleep(AFTERMATH_MS);
      }
      return { ...(await besideWork(scene, review, [what, work])), goal: 3 };
    }

    const editGroup = (edit: object): Promise<unknown> =>
      admin.call('PATCH', 'groups/others', edit);
    yield whileEditing(nth(reviews, 2), 'a group is described, beside 1,000 open pages', (run) =>
      editGroup({ description: `Take ${run}` }),
    );
    yield whileEditing(nth(reviews, 3), 'a member of that group is replaced', (run) =>
      editGroup({ users: [nth(people, WRITERS + run).user] }),
    );

    const moved = await addMovableReviews(lifetime, admin, runs);
    yield whileEditing(nth(reviews, 4), 'a review moves into a private project', (run) =>
      admin.call('PUT', `reviews/${nth(moved, run)}/branch`, { branch: 'secret' }),
    );
  } finally {
    await lifetime.end();
  }
}
