import type { Filter } from 'mongodb';
import type { CallReply } from '../../../models/contracts/calls.ts';
import {
  type Review,
  type ReviewFilter,
  type ReviewOrder,
  ReviewTab,
} from '../../../models/contracts/reviews.ts';
import type { ReviewCount } from '../../../models/rules/review-counts.ts';
import { MAX_PAGE, PAGE_SIZE, parseTopic } from '../../../models/rules/rooms.ts';
import { authorize, signedIn } from '../../access/policy.ts';
import { visibleTo } from '../../access/visibility.ts';
import type { Context } from '../../core/context.ts';
import { invalidField } from '../../core/errors.ts';
import { chooseReadings, type Reading } from './leads.ts';
import { matching, narrowing } from './matching.ts';
import { loadReview } from './queries.ts';

const DAY = 24 * 60 * 60;

type Query = Filter<Review>;

type Page = Omit<CallReply<'GET /reviews'>, 'reviews'> & { reviews: Review[] };

/** With only these, a list is all the reviews of some kinds, whose counts are kept. */
const OF_KINDS: readonly string[] = [
  ...['tab', 'state', 'depot', 'branch', 'project'],
  ...['max', 'maxCount', 'after', 'afterSorted', 'afterUpdated', 'resultOrder', 'keywordsFields'],
];

async function commentedOn(ctx: Context): Promise<number[]> {
  const user = signedIn(ctx.actor);
  const topics = await ctx.db.comments.distinct('topic', { user, topic: /^reviews\// });
  return topics.map((topic) => parseTopic(topic).id);
}

/** What the whole list holds, whichever page is asked for. */
async function selection(ctx: Context, filter: ReviewFilter): Promise<Query> {
  authorize(ctx.actor, 'site.view');
  if (filter.hasVoted) signedIn(ctx.actor);
  const queries: Query[] = [
    visibleTo(ctx.actor),
    ...matching(filter, ctx.actor),
    ...narrowing(filter),
  ];
  if (filter.myComments) queries.push({ id: { $in: await commentedOn(ctx) } });
  return { $and: queries };
}

function orderOf({ resultOrder = 'created', afterUpdated }: ReviewFilter): ReviewOrder {
  return afterUpdated === undefined ? resultOrder : 'updated';
}

async function startOfPage(ctx: Context, filter: ReviewFilter): Promise<Query> {
  const { after, afterSorted, afterUpdated } = filter;
  if (afterUpdated !== undefined) {
    if (after) throw invalidField('afterUpdated', 'Cannot be given together with after.');
    return { updated: { $gte: afterUpdated - DAY, $lt: afterUpdated } };
  }
  if (!after) return {};
  if (orderOf(filter) === 'created') return { id: { $lt: after } };
  const updated = afterSorted ?? (await loadReview(ctx, after)).updated;
  return { updated: { $lte: updated }, $nor: [{ updated, id: { $gte: after } }] };
}

async function findPage(
  ctx: Context,
  { query, hint }: Reading,
  filter: ReviewFilter,
): Promise<Review[]> {
  // A day has no second page, so it comes whole.
  const usualMax = filter.afterUpdated === undefined ? PAGE_SIZE : MAX_PAGE;
  return ctx.db.reviews.find(
    { ...query, ...(await startOfPage(ctx, filter)) },
    {
      hint,
      sort: orderOf(filter) === 'updated' ? { updated: -1, id: -1 } : { id: -1 },
      limit: Math.min(filter.max ?? usualMax, MAX_PAGE),
    },
  );
}

function within(selected: Query, { query, hint }: Reading): Reading {
  return { query: { ...query, ...selected }, hint };
}

function isOfKinds(filter: ReviewFilter): boolean {
  return Object.entries(filter).every(
    ([name, value]) => value === undefined || OF_KINDS.includes(name),
  );
}

function sumOfKinds({ db }: Context, selected: Query, tab?: ReviewTab): Promise<number> {
  const tabs = { $in: tab ? [tab] : ReviewTab.options };
  return db.reviewCounts.sum('count', { ...(selected as Filter<ReviewCount>), tab: tabs });
}

async function sizeOfList(
  ctx: Context,
  selected: Query,
  reading: Reading,
  filter: ReviewFilter,
): Promise<Pick<Page, 'totalCount' | 'countCapped'>> {
  const { maxCount } = filter;
  if (maxCount === 0) return { totalCount: 0, countCapped: true };
  if (isOfKinds(filter)) return { totalCount: await sumOfKinds(ctx, selected, filter.tab) };

  const { query, hint } = within(selected, reading);
  const count = await ctx.db.reviews.count(query, { hint, limit: maxCount && maxCount + 1 });
  if (maxCount === undefined || count <= maxCount) return { totalCount: count };
  return { totalCount: maxCount, countCapped: true };
}

/** Newest first. */
export async function listReviews(ctx: Context, filter: ReviewFilter): Promise<Review[]> {
  return (await pageOfReviews(ctx, { ...filter, maxCount: 0 })).reviews;
}

export async function countTab(ctx: Context, tab: ReviewTab): Promise<number> {
  return sumOfKinds(ctx, await selection(ctx, {}), tab);
}

/** A page, with the size of the whole list and what to ask for the next. */
export async function pageOfReviews(ctx: Context, filter: ReviewFilter): Promise<Page> {
  const selected = await selection(ctx, filter);
  const order = orderOf(filter);
  const { forPage, forCount } = await chooseReadings(ctx, filter, order);
  const reviews = await findPage(ctx, within(selected, forPage), filter);
  const last = reviews.at(-1);
  const { afterUpdated } = filter;
  return {
    reviews,
    ...(await sizeOfList(ctx, selected, forCount, filter)),
    lastSeen: last?.id ?? null,
    ...(last && order === 'updated' && { lastSorted: last.updated }),
    ...(afterUpdated !== undefined && { afterUpdated: Math.max(afterUpdated - DAY, 0) }),
  };
}
