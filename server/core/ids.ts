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
  | 'lock'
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
    // The transaction's commit puts it on disk, and until then the id is known to nobody.
    { upsert: true, inPassing: 'afterCommit' in ctx },
  );
  if (!counter) throw new Error(`The counter "${sequence}" was not stored.`);
  return counter.value - count + 1;
}
