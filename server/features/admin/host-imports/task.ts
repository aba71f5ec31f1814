// Each task imports one page of pull requests, and leaves a task for the next. Every step first
// looks for what it has already stored, so a task can run again after a crash.
import type { PullImport } from '../../../../models/contracts/repositories/depots.ts';
import type { TaskPayloads } from '../../../../models/db/records.ts';
import { systemActor } from '../../../access/directory.ts';
import { type Context, contextFor } from '../../../core/context.ts';
import { BadRequest, Outage, TooLarge, Unavailable } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { destinationOf } from '../../../outbound/index.ts';
import { enqueue, type TaskHandler } from '../../../queue/tasks.ts';
import { storeDepot } from '../../repositories/index.ts';
import { catchUp, fetchCommits } from './commits.ts';
import type { Pull } from './hosts/host.ts';
import { RateLimited } from './hosts/host-api.ts';
import { findItem, pullKey, saveItem } from './items.ts';
import { importLargeFiles } from './large-files.ts';
import { importRemarks } from './remarks.ts';
import { commitsSeen, importReview, LostCommits } from './review-of-pull.ts';
import { hostFor, type Run, remoteFor } from './run.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    /** `token` is encrypted. */
    'host.import': Pick<PullImport, 'run' | 'kind' | 'url' | 'page' | 'done'> & {
      depot: string;
      token: string | null;
      accounts: [login: string, user: string][];
    };
  }
}

type Payload = TaskPayloads['host.import'];

const COPY_POLL_MS = 500;
const PROGRESS_MS = 1000;

export function tokenPurpose(depot: string): string {
  return `import:${depot}`;
}

/** Changes the progress and stores the next task, unless this task is a twin or its run was replaced. */
function advance(
  ctx: Context,
  payload: Payload,
  change: Partial<PullImport>,
  due?: Date,
): Promise<void> {
  return transact(ctx, async (tx) => {
    const { pulls } = (await tx.db.depots.findOne({ name: payload.depot })) ?? {};
    if (pulls?.run !== payload.run || pulls.page !== payload.page) return;
    const next = { ...pulls, resumes: null, ...change };
    await storeDepot(tx, payload.depot, { pulls: next });
    if (due)
      await enqueue(
        tx,
        'host.import',
        { ...payload, page: next.page, done: change.done ?? payload.done },
        { due },
      );
  });
}

async function importWhole(run: Run, pull: Pull): Promise<string[]> {
  const discussion = await run.host.discussion(pull);
  const commits = [...commitsSeen(pull, discussion).keys()];
  await fetchCommits(run, commits);
  const { id, omissions } = await importReview(run, pull, discussion);
  if (id === null) return [];
  const adrift = await importRemarks(run, id, discussion.remarks);
  const lacking = await importLargeFiles(run, pull, id);
  return [...omissions, ...discussion.omissions, ...adrift, ...lacking];
}

/** What is wrong with one pull request goes in the report, and stops no other. */
async function importPull(run: Run, pull: Pull, runId: string): Promise<void> {
  const omissions = await importWhole(run, pull).catch((error: unknown) => {
    if (error instanceof TooLarge) return [`It was left out. ${error.message}`];
    if (error instanceof LostCommits) return [error.message];
    throw error;
  });
  const item = {
    scope: run.depot,
    key: pullKey(pull.number),
    synced: pull.updated,
    run: runId,
    omissions,
  };
  await transact(run.ctx, (tx) => saveItem(tx, item));
}

/** A host does not count the resolving of a thread as a change, so an open one is always read again. */
async function isDue({ ctx, depot }: Run, pull: Pull, runId: string): Promise<boolean> {
  const item = await findItem(ctx, depot, pullKey(pull.number));
  if (item?.synced !== pull.updated) return true;
  return item.run !== runId && (pull.state === 'open' || Boolean(item.omissions?.length));
}

async function importPage(run: Run, payload: Payload): Promise<void> {
  const { done } = payload;
  const { ctx, depot: scope } = run;
  const pulls = await run.host.pulls(payload.page);
  const due: Pull[] = [];
  for (const pull of pulls) if (await isDue(run, pull, payload.run)) due.push(pull);
  // After the list is read, so that the commit of each merge in it is here.
  if (payload.page === 1 || due.some(({ merge }) => merge)) {
    const omissions = await catchUp(run);
    await transact(ctx, (tx) => saveItem(tx, { scope, key: 'refs', omissions }));
  }
  await fetchCommits(
    run,
    due.flatMap(({ head, base }) => [head, base]),
  );

  let told = 0;
  for (const pull of due) {
    run.stopping.throwIfAborted();
    await importPull(run, pull, payload.run);
    if (Date.now() - told < PROGRESS_MS) continue;
    told = Date.now();
    await advance(ctx, payload, { done: done + pulls.indexOf(pull) + 1 });
  }
  if (pulls.length === 0) return advance(ctx, payload, { status: 'done' });
  return advance(ctx, payload, { page: payload.page + 1, done: done + pulls.length }, new Date());
}

export const importPulls: TaskHandler<'host.import'> = {
  turns: { kind: 'imports', claim: async (_ctx, { url }) => ({ destination: destinationOf(url) }) },
  attempts: 8,

  async run({ app, actor }, payload, stopping): Promise<void> {
    const { depot, kind, url } = payload;
    const ctx = contextFor(app, { ...(await systemActor(app)), id: actor.id });
    const info = await ctx.db.depots.findOne({ name: depot });
    if (info?.pulls?.run !== payload.run || info.pulls.page !== payload.page) return;
    if (info.status === 'failed')
      throw new BadRequest(info.error ?? 'The repository was not copied.');
    if (info.status === 'importing')
      return advance(ctx, payload, {}, new Date(Date.now() + COPY_POLL_MS));

    const token = payload.token && app.secrets.open(tokenPurpose(depot), payload.token);
    const host = hostFor(kind, { app, url, token, stopping });
    const run = {
      ctx,
      depot,
      kind,
      host,
      stopping,
      remote: remoteFor({ url, token }),
      accounts: new Map(payload.accounts),
    };
    await importPage(run, payload).catch((error: unknown) => {
      if (error instanceof RateLimited)
        return advance(ctx, payload, { resumes: error.until }, new Date(error.until * 1000));
      // Git could not reach the host, which may be back soon.
      throw error instanceof Unavailable ? new Outage(error.message) : error;
    });
  },

  giveUp: (ctx, payload, problem) => advance(ctx, payload, { status: 'failed', problem }),
};
