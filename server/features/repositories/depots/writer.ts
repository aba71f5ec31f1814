// Git and MongoDB share no transaction. So a write stores its intent, moves the pointers, and
// then records the outcomes and deletes the intent together. An intent found later marks a crash.
// In a mirror, the upstream's pointers move between the first two steps. `intents.ts` says why
// this is safe even when two processes work on one intent.

import { randomUUID } from 'node:crypto';
import type { Outcome, OutcomeKind, PointerMove } from '../../../../models/db/records.ts';
import type { Intent } from '../../../../models/db/schemas/repositories.ts';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { loadDirectory } from '../../../access/directory.ts';
import { authorize } from '../../../access/policy.ts';
import { changeWorkTogether } from '../../../access/work-changes.ts';
import { type App, type Context, contextFor, SYSTEM } from '../../../core/context.ts';
import { Conflict, Forbidden } from '../../../core/errors.ts';
import { withLease } from '../../../core/lease.ts';
import { earlierRun, transact } from '../../../core/transact.ts';
import type { Depot } from '../../../depot/depot.ts';
import { isKeepAlivePointer } from '../../../depot/keep-alive.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import { isShared, UpstreamMoved } from '../../../depot/upstream.ts';
import { advanceIntent, storeIntent } from './intents.ts';
import { journalMoves } from './journal.ts';
import { fetchAndWait, upstreamOf } from './mirror-store.ts';
import { type OpenDepot, openDepot } from './queries.ts';
import { sendUpstream, wasTaken } from './upstream-writes.ts';

/** A transaction must stay short, however many reviews one push lands. */
const OUTCOMES_AT_ONCE = 20;

export interface DepotWrite {
  moves: PointerMove[];
  outcomes: Outcome[];
}

export interface DepotWriter extends OpenDepot {
  /** `result` is what `writeDepot` answers, without running again, to a retry of the request. */
  apply(writes: readonly DepotWrite[], result?: unknown): Promise<void>;
  /** For moves that a mirror's upstream has made, and so need not be sent. */
  adopt(writes: readonly DepotWrite[]): Promise<void>;
}

/** Git refused all of a write, because another writer got ahead. */
class NothingMoved extends Conflict {}

function prepare<Kind extends OutcomeKind>(
  ctx: Context,
  outcome: Outcome<Kind>,
  depot: string,
): Promise<FinalStep> | FinalStep {
  return ctx.app.outcomes[outcome.kind](ctx, outcome.data, depot);
}

function reviewsIn(outcomes: readonly Outcome[]): number[] {
  return outcomes.flatMap(({ data }) =>
    'review' in data && typeof data.review === 'number' ? data.review : [],
  );
}

async function finish(app: App, intent: Intent): Promise<void> {
  // The writer's rights were checked before the intent was stored, and may be gone by now.
  const ctx = contextFor(app, { ...SYSTEM, id: intent.actor, directory: await loadDirectory(app) });
  const closings: FinalStep[] = [];
  for (const outcome of intent.outcomes) closings.push(await prepare(ctx, outcome, intent.depot));
  if (intent.moves.filter(isShared).some(({ pointer, to }) => pointer.kind === 'tag' || !to)) {
    closings.push((tx) => tx.record({ type: 'pointers.changed', data: { depot: intent.depot } }));
  }

  const { id, request } = intent;
  let { closed } = intent;
  do {
    const seen = { id, closed };
    const batch = closings.slice(closed, closed + OUTCOMES_AT_ONCE);
    const reviews = reviewsIn(intent.outcomes.slice(closed, closed + OUTCOMES_AT_ONCE));
    closed += batch.length;
    const isLast = closed >= closings.length;
    await transact({ ...ctx, requestKey: isLast ? request : null }, async (tx) => {
      if (await advanceIntent(tx.db, seen, isLast ? 'done' : { closed })) {
        await tx.db.reviews.preload(reviews);
        await changeWorkTogether(tx, async () => {
          for (const close of batch) await close(tx);
        });
        if (isLast) await journalMoves(tx, intent);
      }
      return request?.result;
    });
  } while (closed < closings.length);
}

async function remainingMoves(depot: Depot, moves: PointerMove[]): Promise<PointerMove[]> {
  const current = await depot.resolve(moves.map(({ pointer }) => pointer));
  return moves.filter(({ to }, index) => current[index] !== to);
}

/** Makes `moves`, which are what is left of an intent. One that Git refuses whole is deleted. */
async function carryOut(app: App, intent: Intent, moves: PointerMove[]): Promise<void> {
  const depot = app.depots.open(intent.depot);
  try {
    await depot.movePointers(moves);
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    // Another process may have made these very moves.
    const telling = intent.moves.filter(({ pointer }) => !isKeepAlivePointer(pointer));
    const { length: left } = await remainingMoves(depot, telling);
    if (left === telling.length) {
      await app.database.tables.intents.delete({ id: intent.id });
      throw new NothingMoved(error.message);
    }
    if (left > 0) throw error;
  }
  await finish(app, intent);
}

/** Completes the write of an earlier lease holder, even if none of it has happened. */
async function recover(app: App, intent: Intent): Promise<void> {
  const { intents } = app.database.tables;
  const depot = app.depots.open(intent.depot);
  await depot.clearStaleLocks();

  if (intent.upstream === 'asked' && !(await wasTaken(app, intent))) {
    await intents.delete({ id: intent.id });
    return;
  }
  try {
    await carryOut(app, intent, await remainingMoves(depot, intent.moves));
  } catch (error) {
    if (await intents.findOne({ id: intent.id })) throw error;
  }
}

/** Several writes may ask to keep the same commit, and Git takes that only once. */
function movesOf(writes: readonly DepotWrite[]): PointerMove[] {
  const moves = writes.flatMap((write) => write.moves);
  const keyed = moves.map((move, index) => {
    const { pointer } = move;
    return [isKeepAlivePointer(pointer) ? JSON.stringify(pointer) : index, move] as const;
  });
  return [...new Map(keyed).values()];
}

async function apply(
  ctx: Context,
  { info }: OpenDepot,
  writes: readonly DepotWrite[],
  { result, isFetched }: { result?: unknown; isFetched?: boolean },
): Promise<void> {
  const intent: Intent = {
    id: randomUUID(),
    depot: info.name,
    actor: ctx.actor.id,
    moves: movesOf(writes),
    outcomes: writes.flatMap((write) => write.outcomes),
    closed: 0,
    request: ctx.requestKey && { ...ctx.requestKey, result },
    upstream: null,
  };
  if (intent.moves.length === 0 && intent.outcomes.length === 0) return;

  const movesUpstream = !isFetched && intent.moves.some(isShared);
  const upstream = movesUpstream ? await upstreamOf(ctx.app, info.name) : null;
  await (upstream ? sendUpstream(ctx.app, upstream, intent) : storeIntent(ctx.db, intent));
  await carryOut(ctx.app, intent, intent.moves);
}

/** Keeps every writer in the cluster off the depot during `work`. A crashed write stays as it is. */
export function holdDepot<Result>(
  ctx: Context,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const lease = `depot ${name}`;
  return ctx.app.mutex.run(lease, () => withLease(ctx.db, lease, work));
}

/** Runs `work` as the depot's only writer in the cluster, after any crashed write is settled. */
export function withDepotLease<Result>(
  ctx: Context,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  return holdDepot(ctx, name, async () => {
    const unfinished = await ctx.db.intents.findOne({ depot: name });
    if (unfinished) await recover(ctx.app, unfinished);
    return work();
  });
}

export async function openDepotForWriting(ctx: Context, name: string): Promise<OpenDepot> {
  authorize(ctx.actor, 'depot.write', { depot: name });
  const open = await openDepot(ctx, name);
  if (open.info.archived) throw new Forbidden(`The depot ${name} is archived, so it is read-only.`);
  return open;
}

/**
 * The one way to move a depot's pointers. What `work` reads of the depot holds until it ends. If it
 * turns out to be behind an upstream or another writer, and has applied nothing, it runs again.
 */
export async function writeDepot<Result>(
  ctx: Context,
  name: string,
  work: (writer: DepotWriter) => Promise<Result>,
): Promise<Result> {
  let hasApplied = false;
  async function attempt(): Promise<Result> {
    const earlier = await earlierRun<Result>(ctx);
    if (earlier) return earlier.result;
    const open = await openDepotForWriting(ctx, name);
    return work({
      ...open,
      async apply(writes: readonly DepotWrite[], result?: unknown): Promise<void> {
        await apply(ctx, open, writes, { result });
        hasApplied = true;
      },
      adopt: (writes) => apply(ctx, open, writes, { isFetched: true }),
    });
  }

  try {
    return await withDepotLease(ctx, name, attempt);
  } catch (error) {
    const isBehind = error instanceof UpstreamMoved || error instanceof NothingMoved;
    if (!isBehind || hasApplied) throw error;
    if (error instanceof UpstreamMoved) await fetchAndWait(ctx.app, name);
    return withDepotLease(ctx, name, attempt);
  }
}

/** Settles the writes that a crash left, without waiting for each depot's next writer. */
export async function recoverDepots(ctx: Context): Promise<void> {
  // An upstream may keep its asker waiting, so those that depend on one are left to its next fetch.
  for (const { depot } of await ctx.db.intents.find(unindexed({ upstream: { $ne: 'asked' } }))) {
    await withDepotLease(ctx, depot, () => Promise.resolve()).catch((error: unknown) =>
      ctx.app.log.error({ err: error, depot }, 'A write could not be recovered'),
    );
  }
}
