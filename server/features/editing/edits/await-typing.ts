// Partners see typing before it is stored, and a save reads what is stored. So it waits first.

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as Y from 'yjs';
import type { EventData } from '../../../../models/contracts/events.ts';
import type { EditRecord } from '../../../../models/db/schemas/editing.ts';
import { includesAll, snapshotOf } from '../../../../models/rules/editing/documents.ts';
import { isVisit } from '../../../../realtime/documents/visits.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, invalidField } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { readDocument, withEditLock } from './updates.ts';

declare module '../../../core/context.ts' {
  interface App {
    /** Names this process in an edit's seats and updates. */
    processId: string;
  }
}

const PATIENCE_MS = 5000;
const RETRY_MS = 100;

async function becomesTrue(check: () => Promise<boolean>): Promise<boolean> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await check())) {
    if (Date.now() > deadline) return false;
    await sleep(RETRY_MS);
  }
  return true;
}

function hasAllOf(doc: Y.Doc, snapshot: string): boolean {
  try {
    return includesAll(snapshotOf(doc), snapshot);
  } catch {
    throw invalidField('snapshot', 'Must be a Yjs snapshot.');
  }
}

function flushOf(process: string, request: string): string {
  return `${process} ${request}`;
}

/**
 * Asks the other processes that have the edit open to finish their writes. A dead one never
 * answers, but the wait gives its clients time to reconnect and send their typing again.
 */
async function flushOtherProcesses(ctx: Context, { id, seats }: EditRecord): Promise<void> {
  const request = randomUUID();
  const flushes = seats
    .filter(({ process, until }) => process !== ctx.app.processId && +until > Date.now())
    .filter(({ process }) => !isVisit(process))
    .map(({ process }) => flushOf(process, request));
  if (flushes.length === 0) return;

  await transact({ ...ctx, requestKey: null }, async (tx) => {
    await tx.db.edits.update({ id }, { $push: { flushes: { $each: flushes } } });
    await tx.record({ type: 'edit.saving', data: { edit: id, request } });
  });
  const unanswered = { id, flushes: { $in: flushes } };
  if (await becomesTrue(async () => (await ctx.db.edits.count(unanswered)) === 0)) return;
  await ctx.db.edits.update({ id }, { $pullAll: { flushes } });
}

/** Tells a save in another process that what this one has relayed is stored. */
export async function answerFlush(
  { app, db }: Context,
  { edit: id, request }: EventData<'edit.saving'>,
): Promise<void> {
  const flush = flushOf(app.processId, request);
  await withEditLock(app, id, () => Promise.resolve());
  await db.edits.update({ id, flushes: flush }, { $pull: { flushes: flush } });
}

/**
 * Waits until what people have seen is stored. With a `snapshot`, that includes the saver's keys
 * that are still on their way. Reading the document waits for this process's own writes.
 */
export async function awaitTyping(
  ctx: Context,
  edit: EditRecord,
  snapshot?: string,
): Promise<void> {
  if (edit.ending) return;
  await flushOtherProcesses(ctx, edit);
  if (!snapshot) return;
  if (await becomesTrue(async () => hasAllOf(await readDocument(ctx.app, edit.id), snapshot)))
    return;
  throw new Conflict('Your latest typing has not reached the server yet. Save again shortly.');
}
