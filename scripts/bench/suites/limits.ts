// Tries the default limits just under and far over. Each has a server of its own, for its peak.
import { randomUUID } from 'node:crypto';
import { openAsBlob } from 'node:fs';
import { truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { FileDiff } from '../../../models/contracts/repositories/diffs.ts';
import { messageOf } from '../../../server/core/errors.ts';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { memoryOf, scratchFolder } from '../../harness/processes.ts';
import { type Figure, inTurns } from '../figures.ts';
import { type File, Repository } from '../pages/repository.ts';
import { WaggleSite } from '../pages/waggle-site.ts';

const [KB, MB] = [2 ** 10, 2 ** 20];

interface Stage {
  site: WaggleSite;
  repository: Repository;
  folder: string;
  /** The path of a review in the API. */
  review: string;
}

/** Throws if it is refused. */
type Attempt = () => Promise<unknown>;

interface Limit {
  name: string;
  under: number;
  over: number;
  prepare(stage: Stage, size: number): Promise<Attempt>;
}

function textOf(bytes: number): string {
  const line = `${randomUUID()} is a line of a file of some size\n`;
  return line.repeat(Math.floor(bytes / line.length));
}

function* manyFiles(count: number): Generator<File> {
  for (let nth = 0; nth < count; nth += 1) yield [`many/${Math.floor(nth / 500)}/${nth}`, 'text\n'];
}

/** Puts a file on a branch of its own, and gives the branch. */
async function pushFile({ site, repository }: Stage, bytes: number): Promise<string> {
  const { branch } = await repository.write(randomUUID(), [['large.txt', textOf(bytes)]]);
  await repository.git('push', site.remote, branch);
  return branch;
}

const LIMITS: Limit[] = [
  {
    name: 'Comment of 255 KB, and of 100 MB',
    under: 255 * KB,
    over: 100 * MB,
    async prepare({ site, review }, bytes): Promise<Attempt> {
      const body = 'Some words. '.repeat(bytes / 12);
      return () => site.author.call('POST', `${review}/comments`, { body });
    },
  },
  {
    name: 'Body 31 levels deep, and 3,000',
    under: 31,
    over: 3000,
    async prepare({ site, review }, depth): Promise<Attempt> {
      const nested = JSON.parse('['.repeat(depth) + ']'.repeat(depth));
      return () => site.author.call('POST', `${review}/comments`, { body: 'Deep', nested });
    },
  },
  {
    name: 'Editing a file of 4.9 MB, and of 100 MB',
    under: 4.9 * MB,
    over: 100 * MB,
    async prepare(stage, bytes): Promise<Attempt> {
      const path = `//express/${await pushFile(stage, bytes)}/large.txt`;
      return () => stage.site.author.call('POST', 'edits', { path });
    },
  },
  {
    name: 'Attachment of 99 MB, and of 1 GB',
    under: 99 * MB,
    over: 1024 * MB,
    async prepare({ site: { author }, folder }, bytes): Promise<Attempt> {
      const file = join(folder, 'attachment');
      await writeFile(file, '');
      await truncate(file, bytes);
      const body = new FormData();
      body.set('file', await openAsBlob(file), 'zeros');
      const headers = { Authorization: author.authorization };
      return async () => {
        const url = `${author.url}/api/v11/attachments`;
        const response = await fetch(url, { method: 'POST', headers, body });
        if (!response.ok) throw new Error(await response.text());
      };
    },
  },
  {
    name: 'Diff of a file of 19 MB, and of 200 MB',
    under: 19 * MB,
    over: 200 * MB,
    async prepare(stage, bytes): Promise<Attempt> {
      const branch = await pushFile(stage, bytes);
      const id = await stage.repository.git('rev-parse', `${branch}:large.txt`);
      const path = `depots/express/diff?right=${id.trim()}`;
      return async () => {
        const { diff } = await stage.site.author.call<{ diff: FileDiff }>('GET', path);
        if (diff.right?.format === 'tooLarge') throw new Error('It is over the limit.');
      };
    },
  },
  {
    name: 'Review of 49,999 files, and of 500,000',
    under: 49_999,
    over: 500_000,
    async prepare({ site, repository }, count): Promise<Attempt> {
      const change = await repository.write(randomUUID(), manyFiles(count));
      return () => site.propose(change);
    },
  },
];

async function timed(attempt: Attempt, isOver: boolean): Promise<number> {
  const start = performance.now();
  const refusal = await attempt().then(() => null, messageOf);
  if (isOver ? !/limit|too large/.test(refusal ?? '') : refusal) {
    throw new Error(refusal ?? 'Something over the limit was accepted.');
  }
  return performance.now() - start;
}

async function* figuresOf(limit: Limit, runs: number, lifetime: Lifetime): AsyncIterable<Figure> {
  const repository = await Repository.cloneInto(await scratchFolder(lifetime));
  const site = await WaggleSite.start(lifetime, repository);
  const url = await site.propose(await repository.write('small', [['small.txt', 'text\n']]));
  const review = new URL(url).pathname.slice(1);
  const stage = { site, repository, review, folder: await scratchFolder(lifetime) };

  const [under, over] = await inTurns(
    runs,
    async () => timed(await limit.prepare(stage, limit.under), false),
    async () => timed(await limit.prepare(stage, limit.over), true),
  );
  yield {
    work: limit.name,
    measured: { of: 'Waggle', unit: 'ms', values: under },
    baseline: { of: 'refused', unit: 'ms', values: over },
  };
  const values = [await memoryOf(site.server.process, 'VmHWM')];
  yield { work: "The server's peak meanwhile", measured: { of: 'Waggle', unit: 'MB', values } };
}

export async function* suite(runs: number): AsyncIterable<Figure> {
  for (const limit of LIMITS) {
    const lifetime = new Lifetime();
    try {
      yield* figuresOf(limit, runs, lifetime);
    } finally {
      await lifetime.end();
    }
  }
}
