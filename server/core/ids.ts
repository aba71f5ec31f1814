import type { Context } from './context.ts';

/** Changes and reviews share the sequence `change`. */
type Sequence =
  | 'change'
  | 'comment'
  | 'job'
  | 'jobField'
  | 'attachment'
  | 'activity'
  | 'audit'
  | 'token'
  | 'finding'
  | 'webhook'
  | 'delivery'
  | 'workflow'
  | 'testDefinition'
  | 'testRun';

/**
 * Reserves `count` ids and returns the first. It stays outside any transaction, where a counter
 * would make all writers collide; gaps are the price.
 */
export async function nextId(ctx: Context, sequence: Sequence, count = 1): Promise<number> {
  const counter = await ctx.app.database.tables.counters.update(
    { id: sequence },
    { $inc: { value: count } },
    { upsert: true },
  );
  if (!counter) throw new Error(`The counter "${sequence}" was not stored.`);
  return counter.value - count + 1;
}
