// A mirror's record. It is here because every write to a depot must know of its upstream.

import type { Filter, UpdateFilter } from 'mongodb';
import type { Mirror } from '../../../../models/contracts/landing/mirrors.ts';
import type { StoredMirror } from '../../../../models/db/schemas/landing.ts';
import {
  type App,
  type Context,
  contextFor,
  SYSTEM,
  type Transaction,
} from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';
import type { Upstream } from '../../../depot/upstream.ts';
import { enqueueOnce } from '../../../queue/tasks.ts';
import { openSignIn } from './sign-ins.ts';

/** The mirror without its secrets, for events. */
export function describeMirror(stored: StoredMirror): Mirror {
  const { signIn, hook, due: _due, largeFilesAt: _heads, ...rest } = stored;
  return { ...rest, hasPassword: signIn !== null, hasHook: hook !== null };
}

export async function insertMirror(tx: Transaction, stored: StoredMirror): Promise<void> {
  await tx.db.mirrors.insert(stored);
  await tx.record({ type: 'mirror.added', data: { mirror: describeMirror(stored) } });
}

export async function removeMirror(tx: Transaction, depot: string): Promise<void> {
  const stored = await tx.db.mirrors.findOne({ depot });
  if (!stored) return;
  await tx.db.mirrors.delete({ depot });
  await tx.record({ type: 'mirror.removed', data: { mirror: describeMirror(stored) } });
}

/** Updates the fields that only schedule fetches, without an event. False if nothing matched. */
export async function updateSchedule(
  { db }: Context,
  expected: Filter<StoredMirror>,
  $set: Partial<Pick<StoredMirror, 'due' | 'largeFilesAt'>>,
): Promise<boolean> {
  return (await db.mirrors.update(expected, { $set })) !== null;
}

/** Null if the depot is not a mirror, or no longer. */
export async function updateMirror(
  tx: Transaction,
  depot: string,
  update: UpdateFilter<StoredMirror>,
): Promise<StoredMirror | null> {
  const stored = await tx.db.mirrors.update({ depot }, update);
  if (stored) await tx.record({ type: 'mirror.updated', data: { mirror: describeMirror(stored) } });
  return stored;
}

/** Stores a mirror's status, with no user as the actor. */
export async function noteOnMirror(
  app: App,
  depot: string,
  $set: Partial<StoredMirror>,
): Promise<void> {
  await transact(contextFor(app, SYSTEM), (tx) => updateMirror(tx, depot, { $set }));
}

export async function upstreamOf(
  app: App,
  depot: string,
  signal?: AbortSignal,
): Promise<Upstream | null> {
  const mirror = await app.database.tables.mirrors.findOne({ depot });
  if (!mirror) return null;
  const signIn = await openSignIn(app, depot, mirror.signIn);
  return app.depots.open(depot).upstream({ url: mirror.url, signIn }, signal);
}

/** Returns the task. A mirror has at most one waiting, however often it is asked. */
export function requestFetch(app: App, depot: string): Promise<string> {
  return app.mutex.run(`request fetch ${depot}`, () =>
    transact(contextFor(app, SYSTEM), (tx) => enqueueOnce(tx, 'mirror.fetch', { depot })),
  );
}

/** A failure is noted on the mirror, not thrown. */
export async function fetchAndWait(app: App, depot: string): Promise<void> {
  await app.queue.finish(await requestFetch(app, depot));
}
