import type { Filter } from 'mongodb';
import type { TaskLists, TaskView } from '../../../../models/contracts/admin/queue.ts';
import type { FailedTask, Task } from '../../../../models/db/schemas/system.ts';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { authorize } from '../../../access/policy.ts';
import { visibleTo } from '../../../access/visibility.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict, NotFound } from '../../../core/errors.ts';
import { withoutSecrets } from '../../../core/redact.ts';
import { transact } from '../../../core/transact.ts';
import { forgetFailure, reviewOf } from '../../../queue/failures.ts';
import { enqueue } from '../../../queue/tasks.ts';

const LISTED = 100;
const KEPT_FROM_VIEWER = 'The reason concerns a review that you may not see.';

function secondsOf(date: Date): number {
  return Math.floor(date.getTime() / 1000);
}

function presentTask(task: Task, at: Date): TaskView {
  const { id, type, attempts, due, taken, reason = null } = task;
  const facts = { id, type, attempts, reason, review: reviewOf(task), canRetry: false };
  // A dead process leaves its task marked as taken, but stops extending `due`.
  if (due <= at) return { ...facts, state: 'waiting', time: secondsOf(due) };
  return { ...facts, state: taken ? 'running' : 'planned', time: secondsOf(taken ?? due) };
}

function presentFailure({ payload, actor, failed, ...facts }: FailedTask): TaskView {
  return { ...facts, state: 'failed', time: secondsOf(failed), canRetry: payload !== null };
}

/** Includes every failure's reason. The caller removes those that the viewer may not read. */
export async function readTasks({ db }: Context): Promise<TaskLists> {
  const at = new Date();
  const current = { $or: [{ due: { $lte: at } }, { taken: { $exists: true } }] };
  const future = { due: { $gt: at }, taken: { $exists: false } };
  const list = async (filter: Filter<Task>): Promise<TaskView[]> => {
    const tasks = await db.tasks.find(unindexed(filter), {
      sort: { taken: -1, due: 1 },
      limit: LISTED,
    });
    return tasks.map((task) => presentTask(task, at));
  };
  const failures = await db.failedTasks.find({}, { sort: { failed: -1 }, limit: LISTED });
  return {
    currentTasks: await list(current),
    futureTasks: await list(future),
    failedTasks: failures.map(presentFailure),
    counts: {
      currentTasks: await db.tasks.count(unindexed(current)),
      futureTasks: await db.tasks.count(future),
      failedTasks: await db.failedTasks.count({}),
    },
  };
}

export async function listTasks(ctx: Context): Promise<TaskLists> {
  authorize(ctx.actor, 'site.manage');
  const { currentTasks, futureTasks, failedTasks, counts } = await readTasks(ctx);
  const named = [...currentTasks, ...futureTasks, ...failedTasks].flatMap(
    (one) => one.review ?? [],
  );
  const visible = await ctx.db.reviews.distinct('id', {
    id: { $in: named },
    ...visibleTo(ctx.actor),
  });

  function forViewer(task: TaskView): TaskView {
    const { review, reason } = task;
    if (review === null || visible.includes(review)) {
      return { ...task, reason: reason && withoutSecrets(reason) };
    }
    return { ...task, review: null, subject: undefined, reason: reason && KEPT_FROM_VIEWER };
  }
  return {
    currentTasks: currentTasks.map(forViewer),
    futureTasks: futureTasks.map(forViewer),
    failedTasks: failedTasks.map(forViewer),
    counts,
  };
}

async function takeFailure(tx: Transaction, id: string): Promise<FailedTask> {
  authorize(tx.actor, 'site.manage');
  const failure = await tx.db.failedTasks.findOne({ id });
  if (!failure) throw new NotFound('That task is no longer among the failed ones.');
  await forgetFailure(tx, id);
  return failure;
}

export async function retryTask(ctx: Context, id: string): Promise<void> {
  await transact(ctx, async (tx) => {
    const { type, payload, actor } = await takeFailure(tx, id);
    if (!payload) throw new Conflict('Start this one again from the page that shows its failure.');
    await enqueue(tx, type, payload, { actor });
  });
  await ctx.app.heartbeat.beat();
}

export async function dismissTask(ctx: Context, id: string): Promise<void> {
  await transact(ctx, async (tx) => {
    await takeFailure(tx, id);
  });
  await ctx.app.heartbeat.beat();
}
