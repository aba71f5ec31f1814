import { isDeepStrictEqual } from 'node:util';
import type { Filter } from 'mongodb';
import type {
  QueuedReview,
  Tally,
  WaitingReview,
  Wall,
  WallReview,
} from '../../../../models/contracts/feeds/wall.ts';
import {
  HELD,
  inLandingOrder,
  type WallScope,
  wallsOf,
} from '../../../../models/rules/feeds/wall.ts';
import {
  CHART_SECONDS,
  milestonesOf,
  recount,
} from '../../../../models/rules/feeds/wall-charts.ts';
import { wallReviewOf } from '../../../../models/rules/feeds/wall-reviews.ts';
import { loadDirectory } from '../../../access/directory.ts';
import { visibleTo } from '../../../access/visibility.ts';
import { now, toSeconds } from '../../../core/clock.ts';
import type { Actor, Context, Transaction } from '../../../core/context.ts';
import type { Erasure } from '../../../core/erasure.ts';
import { loadUserSummaries } from './user-summaries.ts';

async function presentWaiting(ctx: Context, reviews: WallReview[]): Promise<WaitingReview[]> {
  const waiting = reviews.filter(({ waitingSince }) => waitingSince !== null);
  const summaryOf = await loadUserSummaries(
    ctx,
    waiting.flatMap(({ people, turns }) => [...people, ...turns]),
  );
  return waiting.map(({ id, title, people: [author = ''], turns, tests, waitingSince }) => ({
    id,
    title,
    author: summaryOf(author),
    turns: turns.map(summaryOf),
    tests,
    since: waitingSince ?? 0,
  }));
}

async function presentQueued(ctx: Context, reviews: WallReview[]): Promise<QueuedReview[]> {
  const authors = reviews.flatMap(({ queued, people }) => (queued ? people : []));
  if (authors.length === 0) return [];
  const summaryOf = await loadUserSummaries(ctx, authors);
  return reviews.flatMap(({ id, depot, title, people: [author = ''], queued }) =>
    queued ? { ...queued, id, depot: depot ?? '', title, author: summaryOf(author) } : [],
  );
}

/** `shows` as a query. */
function shownOn(viewer: Actor, scope: WallScope): Filter<WallReview> {
  return {
    ...visibleTo(viewer),
    ...(scope.kind === 'project' && { 'projects.id': scope.id }),
    ...(scope.kind === 'group' && { people: { $in: [...viewer.directory.membersOf(scope.id)] } }),
  };
}

export async function loadWaiting(
  ctx: Context,
  scope: WallScope,
): Promise<Pick<Wall, 'waiting' | 'waitingCount'>> {
  const filter = { ...shownOn(ctx.actor, scope), waitingSince: { $gte: 0 } };
  const head = await ctx.db.wallReviews.find(filter, {
    sort: { waitingSince: 1, id: 1 },
    limit: HELD.waiting,
  });
  return {
    waiting: await presentWaiting(ctx, head),
    waitingCount: head.length < HELD.waiting ? head.length : await ctx.db.wallReviews.count(filter),
  };
}

export async function loadCommitQueue(ctx: Context, scope: WallScope): Promise<QueuedReview[]> {
  const filter = { ...shownOn(ctx.actor, scope), 'queued.order': { $exists: true } };
  return (await presentQueued(ctx, await ctx.db.wallReviews.find(filter))).sort(inLandingOrder);
}

export async function loadTallies(ctx: Context, scope: WallScope): Promise<Tally[]> {
  const recent = await ctx.db.wallReviews.find({
    ...shownOn(ctx.actor, scope),
    latest: { $gt: now() - CHART_SECONDS },
  });
  return recount([], [], recent.flatMap(milestonesOf));
}

export async function storeWallReview(
  tx: Transaction,
  previous: WallReview | null,
  review: WallReview,
): Promise<void> {
  if (isDeepStrictEqual(previous, review)) return;
  const { wallReviews } = tx.db;
  await (previous ? wallReviews.replace({ id: review.id }, review) : wallReviews.insert(review));
  const walls = wallsOf([previous, review], await loadDirectory(tx.app, tx.db));
  const [waiting = null] = await presentWaiting(tx, [review]);
  const [queued] = await presentQueued(tx, [review]);
  const data = { walls, previous, review, waiting, ...(queued && { queued }) };
  await tx.record({ type: 'wallReview.updated', data });
}

export async function updateWallReview(
  tx: Transaction,
  id: number,
  isReviewed: boolean,
): Promise<void> {
  // A reaction may have saved the review again since its event was recorded.
  const review = await tx.db.reviews.findOne({ id });
  if (!review) return;
  const previous = await tx.db.wallReviews.findOne({ id });
  const time = toSeconds(tx.happened);
  const row = wallReviewOf(review, previous, { time, isReviewed });
  const entry =
    review.commitStatus?.queued &&
    (await tx.db.queueEntries.findOne({ review: id, hasLeft: false }));
  if (entry) {
    const { branch, order, state, since } = entry;
    row.queued = { branch, order, state, since };
  }
  await storeWallReview(tx, previous, row);
}

/** Erasing a review makes every room send a new snapshot, so walls need no event for it. */
export function eraseWallReview({ db }: Transaction, { review }: Erasure): Promise<number> {
  return db.wallReviews.delete({ id: review });
}
