// An outsider's Git, at a depot with many private reviews and at one with the same files and none.
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { addDepot, linesOf, signedIn } from '../../harness/depot.ts';
import { scratchFolder } from '../../harness/processes.ts';
import { type Account, startWaggle } from '../../harness/waggle.ts';
import { type Figure, inTurns } from '../figures.ts';

const REVIEWS = 1000;
const FILES = 200;

/** A push takes one review for each. */
const BRANCHES = 25;

/** One takes some tens of milliseconds, so a run is the mean of several. */
const REPEATS = 5;

const run = promisify(execFile);

const WORKS: [work: string, options: string[]][] = [
  ['Fetch', ['--bare']],
  ['Fetch in protocol 0', ['--bare', '-c', 'protocol.version=0']],
  ['Shallow fetch', ['--bare', '--depth=1']],
  ['Partial clone with its checkout', ['--filter=blob:none']],
];

async function addDepots(lifetime: Lifetime, admin: Account): Promise<void> {
  const files = Array.from({ length: FILES }, (_, n) => [`${n}.js`, linesOf(50, () => ` + ${n}`)]);
  const base = Object.fromEntries(files);
  const changes = Array.from({ length: REVIEWS }, (_, n) => ({ 'secret/plan.txt': `${n}\n` }));
  const targets = Array.from({ length: BRANCHES }, (_, n) => `release${n}`);
  const pushed = [['main'], targets.map((target) => `main:refs/heads/${target}`)];
  await addDepot(lifetime, admin, { name: 'plain', base, changes: [], pushed });
  const cwd = await addDepot(lifetime, admin, { name: 'hiding', base, changes, pushed });

  const branches = [{ name: 'All', paths: targets.map((one) => `//hiding/${one}/secret/...`) }];
  await admin.call('POST', 'projects', { name: 'X', private: true, members: ['admin'], branches });
  const push = [...signedIn(admin), 'push', '--quiet', `${admin.url}/git/hiding.git`];
  for (let first = 0; first < REVIEWS; first += BRANCHES) {
    const proposals = targets.map((target, n) => `topic${first + n}:refs/for/${target}`);
    await run('git', [...push, ...proposals], { cwd });
  }
}

async function reviewsSeenBy(account: Account): Promise<number> {
  return (await account.call<{ totalCount: number }>('GET', 'reviews')).totalCount;
}

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const { admin, url } = await startWaggle(lifetime);
    const outsider = await admin.addUser('outsider');
    await addDepots(lifetime, admin);
    if ((await reviewsSeenBy(admin)) !== REVIEWS || (await reviewsSeenBy(outsider)) > 0) {
      throw new Error('The reviews are not all there, or not all hidden.');
    }
    const folder = await scratchFolder(lifetime);

    async function timeOf(depot: string, options: string[]): Promise<number> {
      const clone = ['clone', '--quiet', '--template=', ...signedIn(outsider), ...options];
      const start = performance.now();
      for (let repeat = 0; repeat < REPEATS; repeat += 1) {
        await run('git', [...clone, `${url}/git/${depot}.git`, join(folder, randomUUID())]);
      }
      return (performance.now() - start) / REPEATS;
    }

    for (const [work, options] of WORKS) {
      const [hiding, plain] = await inTurns(
        runs,
        () => timeOf('hiding', options),
        () => timeOf('plain', options),
      );
      yield {
        work: `${work}, with 1,000 hidden reviews`,
        measured: { of: 'Waggle', unit: 'ms', values: hiding },
        baseline: { of: 'with none', unit: 'ms', values: plain },
        goal: 1.5,
      };
    }
  } finally {
    await lifetime.end();
  }
}
