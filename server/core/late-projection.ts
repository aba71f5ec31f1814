// A comment's transaction only stores its events for later, and the projector takes them in batches.
// Deleting such a row in the transaction that projects it makes that happen exactly once.
import { randomUUID } from 'node:crypto';
import type { DomainEvent } from '../../models/contracts/events.ts';
import type { Unprojected } from '../../models/db/schemas/system.ts';
import type { Directory } from '../../models/rules/people/directory.ts';
import { commentOfTopic, reviewOfTopic } from '../../models/rules/topics.ts';
import { inMilliseconds } from './clock.ts';
import { type Context, SYSTEM, type Transaction } from './context.ts';
import { withIdBlock } from './ids.ts';
import { EventQueue } from './reactions.ts';
import { recording } from './recording.ts';

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 3_600_000;

/** Reads at once what a projection is about to look up for each of these. */
export type Preloader = (tx: Transaction, reviews: number[], comments: number[]) => Promise<void>;

declare module './context.ts' {
  interface App {
    preloaders: readonly Preloader[];
    /** The directory as a transaction sees it. */
    directoryIn(tx: Transaction): Promise<Directory>;
  }
}

export function projectLater(
  tx: Transaction,
  events: DomainEvent[],
  topics: string[],
): Promise<void> {
  const { actor, notify, happened: at } = tx;
  const row = { id: randomUUID(), events, actor: actor.id, notify, topics, at };
  return tx.db.unprojected.insert({ ...row, due: at, failures: 0 });
}

export async function preloadFor(tx: Transaction, topics: readonly string[]): Promise<void> {
  const reviews = topics.flatMap((topic) => reviewOfTopic(topic) ?? []);
  const comments = topics.flatMap((topic) => commentOfTopic(topic) ?? []);
  for (const preload of tx.app.preloaders) await preload(tx, reviews, comments);
}

/** Projects rows that this transaction has read, and deletes them. */
export async function projectRows(outer: Transaction, rows: readonly Unprojected[]): Promise<void> {
  if (rows.length === 0) return;
  const { app, db } = outer;
  await db.unprojected.delete({ id: { $in: rows.map(({ id }) => id) } });
  await preloadFor(
    outer,
    rows.flatMap((row) => row.topics),
  );

  const directory = await app.directoryIn(outer);
  const shared = { ...withIdBlock(outer, 'activity', rows.length), requestKey: null };
  for (const { events, actor: id, notify, at } of rows) {
    const queue = new EventQueue(events);
    const actor = { ...SYSTEM, id, directory };
    await queue.project(recording({ ...shared, actor, notify, happened: at }, queue).tx);
  }
}

/**
 * Projects what still waits on these topics. So a later event never overtakes it, and a projector
 * that is at work on it cannot miss that its review was hidden or its text erased meanwhile.
 */
export async function projectEarlier(tx: Transaction, topics: readonly string[]): Promise<void> {
  if (topics.length === 0) return;
  const rows = await tx.db.unprojected.find({ topics: { $in: topics }, failures: 0 });
  await projectRows(
    tx,
    rows.sort((one, other) => +one.at - +other.at),
  );
}

/** Takes a row that cannot be projected out of the others' way, until its next try. */
export async function postpone({ db }: Context, { id, failures }: Unprojected): Promise<void> {
  const due = inMilliseconds(Math.min(FIRST_RETRY_MS * 2 ** failures, LAST_RETRY_MS));
  await db.unprojected.update({ id }, { $set: { due }, $inc: { failures: 1 } });
}
