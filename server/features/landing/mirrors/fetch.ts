import { unindexed } from '../../../../models/db/unindexed.ts';
import { inMilliseconds, now } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import type { Claim } from '../../../core/fair-turns.ts';
import type { Upstream } from '../../../depot/upstream.ts';
import { destinationOf } from '../../../outbound/index.ts';
import type { TaskHandler } from '../../../queue/tasks.ts';
import {
  noteOnMirror,
  requestFetch,
  updateSchedule,
  upstreamOf,
  writeDepot,
} from '../../repositories/index.ts';
import { checkNotEmptied, recordFetched } from './record.ts';

const FETCHABLE = { status: 'ready', archived: false } as const;

async function fetchCommits(ctx: Context, name: string, upstream: Upstream): Promise<void> {
  // The slow part comes before the lease, so that it holds up no writer.
  const differences = await upstream.differences();
  await upstream.download(differences);
  if (differences.length === 0 && (await ctx.db.intents.count({ depot: name })) === 0) return;

  await writeDepot(ctx, name, async (writer) => {
    if ((await ctx.db.mirrors.count({ depot: name, url: upstream.url })) === 0) return;
    // Compare again under the lease, or a write that came in between would look like a rewrite.
    const moves = await upstream.differences();
    await checkNotEmptied(writer.depot, upstream.url, moves);
    await upstream.download(moves);
    await recordFetched(ctx, writer, moves);
  });
}

async function fetchLargeFiles(ctx: Context, name: string, upstream: Upstream): Promise<void> {
  const depot = ctx.app.depots.open(name);
  const excluding = (await ctx.db.mirrors.findOne({ depot: name }))?.largeFilesAt ?? [];
  const heads = new Set([...(await depot.branches()).values(), ...(await depot.tags()).values()]);
  const done = new Set(excluding);
  if ([...heads].every((head) => done.has(head))) return;
  await upstream.getLargeFiles({ heads: [...heads], excluding });
  await updateSchedule(ctx, { depot: name, url: upstream.url }, { largeFilesAt: [...heads] });
}

function noteProblem({ app }: Context, depot: string, text: string): Promise<void> {
  app.log.warn({ depot, reason: text }, 'A mirror could not fetch');
  return noteOnMirror(app, depot, { problem: { text, time: now() } });
}

async function fetchAll(ctx: Context, depot: string, stopping: AbortSignal): Promise<void> {
  if ((await ctx.db.depots.count({ name: depot, ...FETCHABLE })) === 0) return;
  try {
    await ctx.app.disks.whileRoomLasts('mirror fetches', stopping, async (signal) => {
      const upstream = await upstreamOf(ctx.app, depot, signal);
      if (!upstream) return;
      await fetchCommits(ctx, depot, upstream);
      await fetchLargeFiles(ctx, depot, upstream);
      await noteOnMirror(ctx.app, depot, { fetched: now(), problem: null });
    });
  } catch (error) {
    if (!(error instanceof Refusal) || stopping.aborted) throw error;
    await noteProblem(ctx, depot, error.message);
  }
}

/** A failed fetch is not retried by the queue, since the next scheduled one follows. */
export const fetchMirror: TaskHandler<'mirror.fetch'> = {
  turns: {
    kind: 'fetches',
    async claim({ db }, { depot }): Promise<Omit<Claim, 'user'>> {
      const mirror = await db.mirrors.findOne({ depot });
      return { destination: mirror ? destinationOf(mirror.url) : undefined, subject: depot };
    },
  },
  run: (ctx, { depot }, stopping) => fetchAll(ctx, depot, stopping),
  giveUp: (ctx, { depot }, reason) => noteProblem(ctx, depot, reason),
};

/** Every process runs this. The one that advances a mirror's `due` queues its fetch. */
export async function planFetches(ctx: Context): Promise<void> {
  const { app, db } = ctx;
  for (const { depot, due, interval } of await db.mirrors.find(
    unindexed({ due: { $lte: new Date() } }),
  )) {
    const isBusy = (await db.tasks.count({ type: 'mirror.fetch', payload: { depot } })) > 0;
    if (isBusy || (await db.depots.count({ name: depot, ...FETCHABLE })) === 0) continue;
    const next = { due: inMilliseconds(interval * 1000) };
    if (await updateSchedule(ctx, { depot, due }, next)) await requestFetch(app, depot);
  }
}
