import type { Tables } from '../../models/db/database.ts';
import type { Context, Transaction } from './context.ts';
import { sharedRead } from './shared-read.ts';

/** Changes and reviews share the sequence `change`. */
export type Sequence =
  | 'change'
  | 'comment'
  | 'chatMessage'
  | 'job'
  | 'jobField'
  | 'attachment'
  | 'activity'
  | 'audit'
  | 'token'
  | 'key'
  | 'lock'
  | 'finding'
  | 'webhook'
  | 'delivery'
  | 'workflow'
  | 'testDefinition'
  | 'testRun'
  | 'trial'
  | 'queueEntry'
  | 'candidate';

declare module './context.ts' {
  interface Context {
    /** What takes the place of some sequences: a block of ids, or a rehearsal's made-up ones. */
    idSources?: Partial<Record<Sequence, Take>>;
  }
}

type Take = (count: number) => Promise<number>;

const sharedCounters = new WeakMap<Tables, Partial<Record<Sequence, Take>>>();

async function reserve(
  { counters }: Tables,
  id: Sequence,
  count: number,
  { unjournaled = false } = {},
): Promise<number> {
  const update = { $inc: { value: count } };
  const counter = await counters.update({ id }, update, { upsert: true, unjournaled });
  if (!counter) throw new Error(`The counter "${id}" was not stored.`);
  return counter.value - count + 1;
}

/** Batches concurrent callers: all who ask during one increment share the next. */
function sharedCounter(db: Tables, sequence: Sequence): Take {
  let wanted = 0;
  const reserveWanted = sharedRead(() => {
    const total = wanted;
    wanted = 0;
    // The caller's commit makes this write durable, and nobody sees the id before that.
    return reserve(db, sequence, total, { unjournaled: true });
  });
  return async (count) => {
    const ahead = wanted;
    wanted += count;
    return (await reserveWanted()) + ahead;
  };
}

/**
 * Reserves `count` ids and returns the first. It stays outside any transaction, where a counter
 * would make all writers collide; gaps are the price.
 */
export function nextId(ctx: Context, sequence: Sequence, count = 1): Promise<number> {
  const source = ctx.idSources?.[sequence];
  if (source) return source(count);
  const db = ctx.app.database.tables;
  if (!('afterCommit' in ctx)) return reserve(db, sequence, count);

  const counters = sharedCounters.get(db) ?? {};
  sharedCounters.set(db, counters);
  counters[sequence] ??= sharedCounter(db, sequence);
  return counters[sequence](count);
}

/** Takes the `expected` ids in one step, once the first is asked for, and any more one by one. */
export function withIdBlock<Ctx extends Context>(
  ctx: Ctx,
  sequence: Sequence,
  expected: number,
): Ctx {
  let block: Promise<number> | undefined;
  let taken = 0;
  async function take(count: number): Promise<number> {
    const offset = taken;
    taken += count;
    if (taken > expected) return nextId(ctx, sequence, count);
    block ??= nextId(ctx, sequence, expected);
    return (await block) + offset;
  }
  return { ...ctx, idSources: { ...ctx.idSources, [sequence]: take } };
}

/** Increments a counter inside the transaction. Ids must use `nextId` instead. */
export async function raiseCounter({ db }: Transaction, id: string): Promise<void> {
  await db.counters.update({ id }, { $inc: { value: 1 } }, { upsert: true });
}
