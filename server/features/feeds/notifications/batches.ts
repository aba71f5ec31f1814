// A person's comments on a review are mailed together, once they have stopped for a while.

import type { Activity } from '../../../../models/contracts/feeds/activity.ts';
import type { CommentBatch } from '../../../../models/db/schemas/feeds.ts';
import { signedIn } from '../../../access/policy.ts';
import { inMilliseconds } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { awaitProjections } from '../../../core/projector.ts';
import { transact } from '../../../core/transact.ts';
import { enqueue, enqueueOnce, type TaskHandler } from '../../../queue/tasks.ts';
import { loadReview, transactOnReview } from '../../reviews/index.ts';
import { recipientsOf } from './recipients.ts';

type BatchKey = Pick<CommentBatch, 'user' | 'review'>;

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'mail.comments': BatchKey;
  }
}

export async function addToBatch(
  tx: Transaction,
  key: BatchKey,
  item: number,
  waits: boolean,
): Promise<void> {
  const due = inMilliseconds(waits ? tx.app.settings.comments.notification_delay_time * 1000 : 0);
  const current = await tx.db.commentBatches.findOne(key);
  await tx.db.commentBatches.update(
    key,
    { $push: { items: item }, $set: { due } },
    { upsert: true },
  );
  // A task that runs too early reschedules itself, so only a new or earlier batch needs attention.
  const isHurried = current && current.due.getTime() > Date.now() && !waits;
  if (isHurried) await enqueueOnce(tx, 'mail.comments', key);
  else if (!current) await enqueue(tx, 'mail.comments', key, { actor: null, due });
}

/** The first item about each comment that is still there to be read. */
async function itemsIn({ db }: Context, batch: CommentBatch | null): Promise<Activity[]> {
  const items = await db.activity.find({ id: { $in: batch?.items ?? [] } }, { sort: { id: 1 } });
  const comments = items.flatMap(({ details }) => details.comment ?? []);
  const standing = new Set(
    await db.comments.distinct('id', { id: { $in: comments }, flags: [], erased: null }),
  );
  return items.filter(({ details }) => standing.delete(details.comment ?? 0));
}

export async function waitingComments(
  ctx: Context,
  review: number,
): Promise<{ count: number; due: number | null }> {
  await loadReview(ctx, review);
  await awaitProjections(ctx);
  const batch = await ctx.db.commentBatches.findOne({ user: signedIn(ctx.actor), review });
  if (!batch || batch.due.getTime() <= Date.now()) return { count: 0, due: null };
  return { count: (await itemsIn(ctx, batch)).length, due: Math.round(batch.due.getTime() / 1000) };
}

/** Mails the actor's waiting comments now, and returns how many there are. */
export async function flushComments(ctx: Context, review: number): Promise<number> {
  const key = { user: signedIn(ctx.actor), review };
  await awaitProjections(ctx);
  return transactOnReview(ctx, review, async (tx) => {
    const batch = await tx.db.commentBatches.update(key, { $set: { due: new Date() } });
    if (batch) await enqueueOnce(tx, 'mail.comments', key);
    return (await itemsIn(tx, batch)).length;
  });
}

export const mailComments: TaskHandler<'mail.comments'> = {
  async run(ctx, key): Promise<void> {
    const batch = await ctx.db.commentBatches.findOne(key);
    if (!batch) return;
    if (batch.due.getTime() > Date.now()) {
      await transact(ctx, (tx) => enqueue(tx, 'mail.comments', key, { due: batch.due }));
      return;
    }
    const mails = new Map<string, number[]>();
    for (const item of await itemsIn(ctx, batch)) {
      for (const to of (await recipientsOf(ctx, item)).mail) {
        mails.set(to, [...(mails.get(to) ?? []), item.id]);
      }
    }
    await transact(ctx, async (tx) => {
      // If the batch has grown meanwhile, it is handled again. If it is gone, another task has sent
      // it.
      if ((await tx.db.commentBatches.delete({ ...key, items: batch.items })) === 0) {
        await enqueue(tx, 'mail.comments', key);
        return;
      }
      for (const [to, items] of mails) await enqueue(tx, 'mail.notification', { to, items });
    });
  },
};
