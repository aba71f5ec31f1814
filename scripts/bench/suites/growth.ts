// Makes awkward things ten times as large. Their cost may grow as much, and no more.
import { randomUUID } from 'node:crypto';
import type { CommentView } from '../../../models/contracts/comments/comments.ts';
import { Lifetime } from '../../../server/core/lifetime.ts';
import { scratchFolder } from '../../harness/processes.ts';
import { PASSWORD } from '../../harness/waggle.ts';
import { type Figure, inTurns } from '../figures.ts';
import { CHANGED, type File, REMARK, Repository } from '../pages/repository.ts';
import { Visitor } from '../pages/visitor.ts';
import { WaggleSite } from '../pages/waggle-site.ts';

const FACTOR = 10;
const DEEPEST_REPLY = 4;
const FILE = 'notes.js';
const SHORT_LINE = `${CHANGED}\n`;

interface Stage {
  site: WaggleSite;
  repository: Repository;
  visitor: Visitor;
}

/** Takes one measurement, in milliseconds. */
type Trial = () => Promise<number>;

interface Shape {
  work: string;
  usual: number;
  prepare(stage: Stage, size: number): Promise<Trial>;
}

/** Each comment answers the one before it, until replies may nest no deeper. */
async function reading(stage: Stage, thread: string[]): Promise<Trial> {
  const { site, repository, visitor } = stage;
  const url = await site.propose(await repository.write(randomUUID(), [[FILE, SHORT_LINE]]));
  const path = `${new URL(url).pathname.slice(1)}/comments`;
  let context: object = { file: `//express/main/${FILE}`, rightLine: 1, version: 1 };
  for (const [depth, body] of thread.entries()) {
    const made = await site.author.call<{ comments: [CommentView] }>('POST', path, {
      body,
      context,
    });
    if (depth < DEEPEST_REPLY) context = { comment: made.comments[0].id };
  }
  return () => visitor.visit((stopwatch) => stopwatch.open(url, visitor.diffAndThreads));
}

function pushing({ site, repository }: Stage, message: string, files: File[]): Trial {
  return async () => {
    const change = await repository.write(randomUUID(), files, message);
    const start = performance.now();
    await site.propose(change);
    return performance.now() - start;
  };
}

const SHAPES: Shape[] = [
  {
    work: 'Unfold a line of 2 MB',
    usual: 200_000,
    async prepare({ site, repository, visitor }, bytes): Promise<Trial> {
      const text = `${SHORT_LINE}${'f(x);'.repeat(bytes / 5)}`;
      return () =>
        visitor.visit(async (stopwatch) => {
          // A new review each time, since an unfolded file stays so.
          const change = await repository.write(randomUUID(), [[FILE, text]]);
          await stopwatch.page.goto(await site.propose(change));
          const unfold = stopwatch.page.getByRole('button', { name: 'Show it' });
          return stopwatch.click(unfold, visitor.diff);
        });
    },
  },
  {
    work: 'Open a review with a thread of 1,000 replies',
    usual: 100,
    prepare: (stage, depth) => reading(stage, Array(depth).fill(REMARK)),
  },
  {
    work: 'Open a review with Markdown nested 2,000 levels deep',
    usual: 200,
    prepare: (stage, depth) => reading(stage, [`${'> - *'.repeat(depth)}${REMARK}`]),
  },
  {
    work: 'Push a review for a group of 1,000',
    usual: 100,
    async prepare(stage, count): Promise<Trial> {
      const { admin } = stage.site.server;
      const name = `group${count}`;
      const users = Array.from({ length: count }, (_, nth) => `${name}-${nth}`);
      for (const User of users) {
        await admin.call('POST', 'users', {
          User,
          Email: `${User}@example.com`,
          Password: PASSWORD,
        });
      }
      await admin.call('POST', 'groups', { name, users });
      return pushing(stage, `For @@${name}`, [[FILE, SHORT_LINE]]);
    },
  },
  {
    work: 'Push 5,000 files into a project of 5,000 wildcard paths',
    usual: 500,
    async prepare(stage, count): Promise<Trial> {
      const folders = Array.from({ length: count }, (_, nth) => `of${count}/part${nth}`);
      const paths = folders.map((folder) => `//express/main/${folder}/...`);
      const project = {
        name: `of${count}`,
        members: ['admin'],
        branches: [{ name: 'All', paths }],
      };
      await stage.site.server.admin.call('POST', 'projects', project);
      const files = folders.map((folder): File => [`${folder}/${FILE}`, SHORT_LINE]);
      return pushing(stage, 'Add parts', files);
    },
  },
];

export async function* suite(runs: number): AsyncIterable<Figure> {
  const lifetime = new Lifetime();
  try {
    const repository = await Repository.cloneInto(await scratchFolder(lifetime));
    const site = await WaggleSite.start(lifetime, repository);
    const stage = { site, repository, visitor: await Visitor.of(site, lifetime) };
    for (const { work, usual, prepare } of SHAPES) {
      const [large, small] = [await prepare(stage, usual * FACTOR), await prepare(stage, usual)];
      const [values, baseline] = await inTurns(runs, large, small);
      yield {
        work,
        measured: { of: 'Waggle', unit: 'ms', values },
        baseline: { of: 'a tenth', unit: 'ms', values: baseline },
        goal: FACTOR,
      };
    }
  } finally {
    await lifetime.end();
  }
}
