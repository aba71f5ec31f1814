import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ChangeView } from '../../../models/contracts/repositories/changes.ts';
import type { ReviewSummary } from '../../../models/contracts/reviews/reviews.ts';
import type { Client } from '../client.ts';
import { cloneFor, notExactlyOnce, type Scene, type Workload } from '../workload.ts';

async function commitFile(client: Client, folder: string, name: string): Promise<void> {
  await writeFile(join(folder, name), `${name}\n`);
  await client.git(folder, 'add', name);
  await client.git(folder, 'commit', '--message', name);
}

/** Both Git and MongoDB must have each commit once. */
async function checkBranch(
  client: Client,
  folder: string,
  path: { depot: string; branch: string },
  subjects: string[],
): Promise<string[]> {
  await client.git(folder, 'fetch');
  const log = await client.git(folder, 'log', '--format=%s', `origin/${path.branch}`);
  const query = `path=//${path.depot}/${path.branch}/...`;
  const changes = await client.list<ChangeView>(`changes?${query}`, 'changes');
  const described = changes.map(({ description }) => description.trim());
  return [
    ...notExactlyOnce('The commit', subjects, log.split('\n')),
    ...notExactlyOnce('The change', subjects, described),
  ];
}

export async function pushing(client: Client, scene: Scene): Promise<Workload> {
  const branch = client.account.user;
  const folder = await cloneFor(client, scene);
  await client.git(folder, 'checkout', '--detach', 'origin/main');
  const pushed: string[] = [];
  return {
    name: 'pushes',
    async step(): Promise<void> {
      const subject = `push-${pushed.length}`;
      await commitFile(client, folder, subject);
      await client.git(folder, 'push', 'origin', `HEAD:refs/heads/${branch}`);
      pushed.push(subject);
    },
    check: () => checkBranch(client, folder, { depot: scene.depot, branch }, pushed),
  };
}

export async function committing(client: Client, scene: Scene): Promise<Workload> {
  const folder = await cloneFor(client, scene);
  const committed: string[] = [];
  return {
    name: 'reviews committed',
    async step(): Promise<void> {
      const subject = `review-${committed.length}`;
      await client.git(folder, 'checkout', '--detach', 'origin/main');
      await commitFile(client, folder, subject);
      const printed = await client.git(folder, 'push', 'origin', 'HEAD:refs/for/main');
      const id = /\/reviews\/(\d+)/.exec(printed)?.[1];
      await client.call('POST', `reviews/${id}/transitions`, { transition: 'approved:commit' });
      committed.push(subject);
    },
    async check(): Promise<string[]> {
      const query = `author[]=${client.account.user}`;
      const reviews = await client.list<ReviewSummary>(`reviews?${query}`, 'reviews');
      const described = reviews.map(({ description }) => description.trim());
      return [
        ...notExactlyOnce('The review', committed, described),
        ...reviews.filter(({ pending }) => pending).map(({ id }) => `${id} is not committed.`),
        ...(await checkBranch(client, folder, { depot: scene.depot, branch: 'main' }, committed)),
      ];
    },
  };
}
