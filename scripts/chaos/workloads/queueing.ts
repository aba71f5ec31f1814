// Sends good, broken, flaky, clashing and revised reviews through a commit queue.

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ReviewSummary } from '../../../models/contracts/reviews/reviews.ts';
import { addDepot } from '../../harness/depot.ts';
import { scratchFolder } from '../../harness/processes.ts';
import { SeededRandom } from '../../harness/random.ts';
import { addQueueTest } from '../../harness/runner.ts';
import type { Account } from '../../harness/waggle.ts';
import { CheckoutRunner, isSound } from '../checkout-runner.ts';
import type { Client } from '../client.ts';
import { cloneFor, notExactlyOnce, type Scene, type Workload } from '../workload.ts';

export const QUEUEING = 'reviews queued';

const DEPOT = 'queued';
const KINDS = [
  'good',
  'good',
  'good',
  'good',
  'broken',
  'flaky',
  'stuck',
  'left',
  'right',
] as const;
const MAX_QUEUED = 8;
const POLL_MS = 300;
const PATIENCE_MS = 300_000;

class Team {
  readonly #client: Client;
  readonly #folder: string;
  readonly #runner: CheckoutRunner;
  readonly #random: SeededRandom;
  /** The file that each review adds in the end, by the review's id. */
  readonly #files = new Map<number, string>();
  /** Each is revised once another review has entered behind it. */
  #stuck: number | null = null;

  constructor(client: Client, folder: string, runner: CheckoutRunner, seed: number) {
    this.#client = client;
    this.#folder = folder;
    this.#runner = runner;
    this.#random = new SeededRandom(seed);
  }

  #git(...args: string[]): Promise<string> {
    return this.#client.git(this.#folder, ...args);
  }

  /** Pushes a commit that adds one file to the first commit, and has its review committed. */
  async #submit(file: string, ref: string): Promise<number> {
    await this.#git('checkout', '--quiet', '--detach', 'start');
    await writeFile(join(this.#folder, file), `${file}\n`);
    await this.#git('add', file);
    await this.#git('commit', '--message', file);
    const id = Number(
      /\/reviews\/(\d+)/.exec(await this.#git('push', 'origin', `HEAD:${ref}`))?.[1],
    );
    this.#files.set(id, file);
    if (file.startsWith('flaky-')) this.#runner.flaky.add(id);
    await this.#client.call('POST', `reviews/${id}/transitions`, { transition: 'approved:commit' });
    return id;
  }

  async #revise(): Promise<void> {
    const id = this.#stuck;
    this.#stuck = null;
    if (id !== null) await this.#submit(`revised-${id}`, `refs/reviews/${id}`);
  }

  async #untilQueueIsBelow(length: number): Promise<void> {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const { entries } = await this.#client.call<{ entries: object[] }>(
        'GET',
        `depots/${DEPOT}/queue`,
      );
      if (entries.length < length) return;
      if (Date.now() > deadline) throw new Error(`The queue is stuck: ${JSON.stringify(entries)}`);
      await sleep(POLL_MS);
    }
  }

  async propose(): Promise<void> {
    if (this.#stuck === null) await this.#untilQueueIsBelow(MAX_QUEUED);
    const kind = this.#random.oneOf(KINDS);
    // The nth `left` clashes with the nth `right`.
    const earlier = [...this.#files.values()].filter((file) => file.startsWith(`${kind}-`));
    const number = kind === 'stuck' ? this.#files.size : earlier.length;
    const id = await this.#submit(`${kind}-${number}`, 'refs/for/main');
    await this.#revise();
    if (kind === 'stuck') this.#stuck = id;
  }

  /** Every commit that the branch has pointed at must have passed, as that very tree. */
  async #checkHistory(): Promise<string[]> {
    const log = await this.#git('log', '--format=%T', 'start..origin/main');
    const files = (await this.#git('ls-tree', '--name-only', 'origin/main')).split('\n');
    return [
      ...log
        .split('\n')
        .filter((tree) => tree !== '' && !this.#runner.passed.has(tree))
        .map((tree) => `The tree ${tree} landed without a pass.`),
      ...(isSound(files) ? [] : ['The branch is broken.']),
    ];
  }

  async check(): Promise<string[]> {
    await this.#revise();
    await this.#untilQueueIsBelow(1);
    await this.#git('fetch', '--quiet');
    const landed = (await this.#git('log', '--format=%s', 'origin/main')).split('\n');
    // A review is innocent if it would be sound beside all that landed.
    const innocent = [...this.#files.values()].filter((file) => isSound([...landed, file]));
    const query = `reviews?author[]=${this.#client.account.user}`;
    const reviews = await this.#client.list<ReviewSummary>(query, 'reviews');
    const mislabelled = reviews.filter(
      ({ id, pending }) => pending === landed.includes(this.#files.get(id) ?? ''),
    );
    return [
      ...this.#runner.problems,
      ...(await this.#checkHistory()),
      ...notExactlyOnce('The innocent review', innocent, landed),
      ...mislabelled.map(({ id }) => `Review ${id} disagrees with the branch.`),
    ];
  }
}

export async function queueing(
  client: Client,
  admin: Account,
  scene: Scene,
  seed: number,
): Promise<Workload> {
  const { lifetime } = scene;
  await addDepot(lifetime, admin, { name: DEPOT, base: { start: 'Start\n' }, changes: [] });
  const runner = new CheckoutRunner(client, await scratchFolder(lifetime));
  const members = [client.account.user];
  await addQueueTest(lifetime, admin, { depot: DEPOT, members }, (job) => runner.start(job));

  const folder = await cloneFor(client, { ...scene, depot: DEPOT });
  await client.git(folder, 'tag', 'start', 'origin/main');
  const team = new Team(client, folder, runner, seed);
  return { name: QUEUEING, step: () => team.propose(), check: () => team.check() };
}
