import { isDeepStrictEqual } from 'node:util';
import type { Turn } from '../../../../models/contracts/reviews/readiness.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { callOffBetween } from '../../../../models/rules/landing/autopilot.ts';
import { awaitedOn } from '../../../../models/rules/reviews/requirements/awaited.ts';
import { isQueued, tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { turnsAfter } from '../../../../models/rules/reviews/turns.ts';
import { deniedAmong } from '../../../access/visibility.ts';
import { changeWork } from '../../../access/work-changes.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';
import { keepFormerDescription } from './former-descriptions.ts';
import { recount } from './lists/counts.ts';
import { loadReview } from './queries.ts';
import { standardsFor } from './standards.ts';

/** A mutex is faster than write conflicts in MongoDB. */
export function withReviewMutex<Result>(
  { app }: Context,
  id: number,
  work: () => Promise<Result>,
): Promise<Result> {
  return app.mutex.run(`review ${id}`, work);
}

export function transactOnReview<Result>(
  ctx: Context,
  id: number,
  body: (tx: Transaction, review: Review) => Promise<Result>,
): Promise<Result> {
  return withReviewMutex(ctx, id, () =>
    transact(ctx, async (tx) => body(tx, await loadReview(tx, id))),
  );
}

/** Drops the turns of people who may not see the review, and so could never act. */
export async function withoutShutOut(ctx: Context, review: Review, turns: Turn[]): Promise<Turn[]> {
  const shutOut = await deniedAmong(
    ctx,
    review,
    turns.map(({ user }) => user),
  );
  return turns.filter(({ user }) => !shutOut.includes(user));
}

/** `after`, with its `awaited` and `turns` brought up to date. */
export async function withTurns(
  ctx: Context,
  before: Review,
  after: Review,
  cause: ReviewCause,
): Promise<Review> {
  const review = { ...after, awaited: awaitedOn(after, standardsFor(ctx)) };
  const due = turnsAfter(before, review, cause, { by: ctx.actor.id, time: now() });
  return { ...review, turns: await withoutShutOut(ctx, review, due) };
}

async function recheckAccess(tx: Transaction, before: Review, after: Review): Promise<void> {
  const { projects } = tx.actor.directory;
  const hiding = (review: Review): unknown[] =>
    review.projects
      .filter(({ id, hold }) => hold || projects.get(id)?.private)
      .map(({ id, hold, released }) => [id, hold, released]);
  if (isDeepStrictEqual(hiding(before), hiding(after))) return;
  await changeWork(tx, { kind: 'reviews', reviews: [after.id] });
}

/** Stores a changed review, with whose turn it now is and the event that says why. */
export async function saveReview(
  tx: Transaction,
  before: Review,
  after: Review,
  cause: ReviewCause,
): Promise<Review> {
  const calledOff = callOffBetween(before, after, cause, { by: tx.actor.id, time: now() });
  const isSettled = after.commitWhenReady || !after.pending;
  const review = {
    ...(await withTurns(tx, before, after, cause)),
    // Whatever calls off a commit takes the review out of the queue.
    commitStatus: isQueued(after) && !after.commitWhenReady ? null : after.commitStatus,
    commitCalledOff: calledOff ?? (isSettled ? null : (after.commitCalledOff ?? null)),
    revision: before.revision + 1,
  };
  await tx.db.reviews.replace({ id: review.id }, review);
  await recount(tx, before, review);
  await keepFormerDescription(tx, before, review);
  const projectsChanged = !isDeepStrictEqual(before.projects, review.projects);
  if (projectsChanged) await recheckAccess(tx, before, review);
  const leftQueue = isQueued(before) && !isQueued(review);
  const previous = {
    previousTab: tabOf(before),
    previousTurns: before.turns.map(({ user }) => user),
    ...(calledOff && { calledOff }),
    ...(projectsChanged && { projectsChanged }),
    ...(leftQueue && { leftQueue }),
  };
  await tx.record({ type: 'review.updated', data: { review, cause, ...previous } });
  return review;
}

/** The same for a change that people see as an update, if it changes anything. */
export async function updateReview(
  tx: Transaction,
  before: Review,
  after: Review,
  cause: ReviewCause,
): Promise<Review> {
  if (isDeepStrictEqual(before, after)) return before;
  return saveReview(tx, before, { ...after, updated: now() }, cause);
}

/** Notes when reviews were last checked for conflicts. Nobody sees that, so it has no event. */
export function setChecked(
  { db }: Transaction,
  id: number,
  checked: Review['checked'],
): Promise<void> {
  return db.reviews.updateAll({ id }, { $set: { checked } });
}
