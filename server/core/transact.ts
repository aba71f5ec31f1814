import { randomUUID } from 'node:crypto';
import type { Tables } from '../../models/db/database.ts';
import { retryOnDuplicateKey } from '../../models/db/table.ts';
import { reviewOfTopic, topicsIn } from '../../models/rules/topics.ts';
import type { Context, RequestKey, Transaction } from './context.ts';
import { Conflict } from './errors.ts';
import { withIdBlock } from './ids.ts';
import { preloadFor, projectEarlier, projectLater } from './late-projection.ts';
import { asUnavailable } from './outages.ts';
import { EventQueue } from './reactions.ts';
import { recording } from './recording.ts';
import { invalidateWrittenTables } from './revisions.ts';

export type Body<Result> = (tx: Transaction) => Promise<Result>;

export interface Attempt<Result> {
  result: Result;
  actions: (() => void)[];
  /** Whether its events were left for the projector. */
  isLeft: boolean;
}

/** Returns whether the events were left for the projector. */
async function project(tx: Transaction, events: EventQueue, topics: string[]): Promise<boolean> {
  const unprojected = events.unprojected(tx.app);
  if (unprojected.length === 0) return false;
  if (tx.projectsLater) {
    await projectLater(tx, unprojected, topics);
    return true;
  }
  const reviews = topics.filter((topic) => reviewOfTopic(topic) !== null);
  await projectEarlier(tx, reviews);
  await preloadFor(tx, topics);
  await events.project(withIdBlock(tx, 'activity', reviews.length));
  return false;
}

/** One attempt at a transaction. */
export async function attempt<Result>(
  ctx: Context,
  db: Tables,
  body: Body<Result>,
): Promise<Attempt<Result>> {
  const actions: (() => void)[] = [];
  const events = new EventQueue();
  const afterCommit = (action: () => void): unknown => actions.push(action);
  const { tx, topics } = recording({ ...ctx, db, afterCommit, happened: new Date() }, events);

  const result = await body(tx);
  const isLeft = await project(tx, events, [...topics]);
  if (ctx.requestKey) {
    // The result is stored with the write itself, so a retry finds both or neither.
    await db.requests.insert({
      id: requestId(ctx, ctx.requestKey),
      fingerprint: ctx.requestKey.fingerprint,
      result,
      topics: [...new Set([...topics, ...topicsIn(result, ctx.actor.id)])],
      at: new Date(),
    });
  }
  await invalidateWrittenTables(db);
  return { result, actions, isLeft };
}

/** What is left to do once an attempt has committed. */
export async function finish<Result>({ app }: Context, done: Attempt<Result>): Promise<Result> {
  for (const action of done.actions) action();
  if (done.isLeft) await app.projector.noteStored();
  return done.result;
}

async function commit<Result>(ctx: Context, body: Body<Result>): Promise<Result> {
  return finish(ctx, await ctx.app.database.transaction((db) => attempt(ctx, db, body)));
}

function requestId(ctx: Context, { key }: RequestKey): string {
  return `${ctx.actor.id}:${key}`;
}

/** What this request did the first time, if it is a retry. */
export async function earlierRun<Result>(ctx: Context): Promise<{ result: Result } | null> {
  if (!ctx.requestKey) return null;
  const earlier = await ctx.db.requests.findOne({ id: requestId(ctx, ctx.requestKey) });
  if (earlier && earlier.fingerprint !== ctx.requestKey.fingerprint) {
    throw new Conflict('That Idempotency-Key was already used for a different request.');
  }
  return earlier && { result: earlier.result as Result };
}

/**
 * Retries are rare, so an earlier run is looked up only after the transaction fails. A retry always
 * fails, at the latest on the duplicate request key.
 */
async function commitOnce<Result>(ctx: Context, body: Body<Result>): Promise<Result> {
  try {
    return await commit(ctx, body);
  } catch (error) {
    if (!ctx.requestKey || asUnavailable(error)) throw error;
    // Read in a transaction, since only that waits until what it has read is durable.
    const earlier = await ctx.app.database.transaction((db) => earlierRun<Result>({ ...ctx, db }));
    if (!earlier) throw error;
    return earlier.result;
  }
}

/**
 * Stores a command's state, events and tasks together, or none of them. `body` may run more than
 * once, so it calls neither Git nor the network. A request's `Idempotency-Key` covers one
 * transaction, so a command runs one and leaves any further steps to a task.
 */
export function transact<Result>(ctx: Context, body: Body<Result>): Promise<Result> {
  return retryOnDuplicateKey(() => commitOnce(ctx, body));
}

/** For a command whose reply holds a secret. The secret is not stored, so a retry is refused. */
export async function transactWithSecret(
  ctx: Context,
  what: string,
  body: Body<void>,
): Promise<void> {
  const thisRun = randomUUID();
  const firstRun = await transact(ctx, (tx) => body(tx).then(() => thisRun));
  if (firstRun !== thisRun) {
    throw new Conflict(`This request already made ${what}, whose secret is shown only once.`);
  }
}
