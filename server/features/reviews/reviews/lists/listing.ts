import type { Filter } from 'mongodb';
import type { CallReply } from '../../../../../models/contracts/calls.ts';
import type {
  ReviewFilter,
  ReviewOrder,
} from '../../../../../models/contracts/reviews/review-filters.ts';
import { type Review, ReviewTab } from '../../../../../models/contracts/reviews/reviews.ts';
import type { ReviewCount } from '../../../../../models/db/schemas/reviews.ts';
import { DAY } from '../../../../../models/rules/durations.ts';
import { CRITERIA, CRITERION_NAMES } from '../../../../../models/rules/reviews/review-criteria.ts';
import { commitWords, REVIEW_ORDERS } from '../../../../../models/rules/reviews/review-filter.ts';
import { MAX_PAGE, PAGE_SIZE, parseTopic } from '../../../../../models/rules/rooms.ts';
import { authorize, signedIn } from '../../../../access/policy.ts';
import { visibleTo } from '../../../../access/visibility.ts';
import type { Context } from '../../../../core/context.ts';
import { invalidField } from '../../../../core/errors.ts';
import { lookUpPrincipals } from '../../../people/index.ts';
import { findReviewsByCommit, type ReviewsByCommit } from '../commit-lookup.ts';
import { loadReview } from '../queries.ts';
import { chooseScans, horizonOf, type IndexScan, type IndexScans } from './index-scans.ts';
import { matching, narrowing } from './matching.ts';

/**
 * Few of a scan's reviews may match the other filters, so a capped count also caps what it reads.
 */
const READ_PER_COUNTED = 4;

const PEOPLE_FILTERS = ['author', 'participants', 'authorparticipants'] as const;

const SORTS = { created: { id: -1 }, updated: { updated: -1, id: -1 } } as const;

type Query = Filter<Review>;

type Page = Omit<CallReply<'GET /reviews'>, 'reviews'> & { reviews: Review[] };

/** A list that has only these filters is counted from `reviewCounts`. */
const COUNTED_FILTERS: readonly string[] = [
  'tab',
  ...CRITERION_NAMES.filter((name) => CRITERIA[name].isCounted),
  ...['max', 'maxCount', 'after', 'afterSorted', 'afterUpdated', 'resultOrder', 'keywordsFields'],
];

async function commentedOn(ctx: Context): Promise<number[]> {
  const user = signedIn(ctx.actor);
  const topics = await ctx.db.comments.distinct('topic', { user, topic: /^reviews\// });
  return topics.map((topic) => parseTopic(topic).id);
}

/** What the whole list holds, whichever page is asked for. */
async function selection(
  ctx: Context,
  filter: ReviewFilter,
  byCommit: ReviewsByCommit = new Map(),
): Promise<Query> {
  authorize(ctx.actor, 'site.view');
  if (filter.hasVoted) signedIn(ctx.actor);
  const queries: Query[] = [
    visibleTo(ctx.actor),
    ...matching(filter, ctx.actor, byCommit),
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
  selected: Query,
  { forPage, byFacet }: IndexScans,
  filter: ReviewFilter,
): Promise<Review[]> {
  // `afterUpdated` has no second page, so a whole day is returned.
  const usualMax = filter.afterUpdated === undefined ? PAGE_SIZE : MAX_PAGE;
  const limit = Math.min(filter.max ?? usualMax, MAX_PAGE);
  const start = await startOfPage(ctx, filter);
  const read = (scan: IndexScan, order: ReviewOrder, more: Query = {}): Promise<Review[]> =>
    ctx.db.reviews.find(
      { $and: [scan.query, selected, start, more] },
      { hint: scan.ordered[order] ?? scan.hint, sort: SORTS[order], limit },
    );

  const order = orderOf(filter);
  if (forPage.ordered[order] || !forPage.ordered.created) return read(forPage, order);

  // The gram index is ordered by creation only. So take its newest matches, then add the older
  // reviews that were updated since, which a facet's index finds.
  const newest = await read(forPage, 'created');
  const oldest = newest[limit - 1];
  const since = Math.min(...newest.map(({ updated }) => updated));
  const revived = oldest
    ? await read(byFacet, order, { id: { $lt: oldest.id }, updated: { $gte: since } })
    : [];
  return [...newest, ...revived].sort(REVIEW_ORDERS[order]).slice(0, limit);
}

function hasKeptCount(filter: ReviewFilter): boolean {
  return Object.entries(filter).every(
    ([name, value]) => value === undefined || COUNTED_FILTERS.includes(name),
  );
}

function sumKeptCounts({ db }: Context, selected: Query, tab?: ReviewTab): Promise<number> {
  const tabs = { $in: tab ? [tab] : ReviewTab.options };
  return db.reviewCounts.sum('count', { ...(selected as Filter<ReviewCount>), tab: tabs });
}

async function sizeOfList(
  ctx: Context,
  selected: Query,
  scan: IndexScan,
  filter: ReviewFilter,
): Promise<Pick<Page, 'totalCount' | 'countCapped'>> {
  const { maxCount } = filter;
  if (maxCount === 0) return { totalCount: 0, countCapped: true };
  if (hasKeptCount(filter)) return { totalCount: await sumKeptCounts(ctx, selected, filter.tab) };

  const { hint } = scan;
  const query = { ...scan.query, ...selected };
  if (maxCount === undefined) return { totalCount: await ctx.db.reviews.count(query, { hint }) };

  const countAbove = (id: number): Promise<number> =>
    ctx.db.reviews.count({ $and: [query, { id: { $gt: id } }] }, { hint, limit: maxCount + 1 });
  const horizon = await horizonOf(ctx, scan, maxCount * READ_PER_COUNTED);
  const recent = await countAbove(horizon);
  // A capped count of zero would reveal that hidden reviews have the keywords.
  const isPartial = horizon > 0 && recent > 0;
  const count = horizon > 0 && !isPartial ? await countAbove(0) : recent;
  if (count <= maxCount && !isPartial) return { totalCount: count };
  return { totalCount: Math.min(count, maxCount), countCapped: true };
}

/** Newest first. */
export async function listReviews(ctx: Context, filter: ReviewFilter): Promise<Review[]> {
  return (await pageOfReviews(ctx, { ...filter, maxCount: 0 })).reviews;
}

export async function countTab(ctx: Context, tab: ReviewTab): Promise<number> {
  return sumKeptCounts(ctx, await selection(ctx, {}), tab);
}

/** People may type a user's name in any letter case. */
async function withAccountIds(ctx: Context, filter: ReviewFilter): Promise<ReviewFilter> {
  const named = PEOPLE_FILTERS.flatMap((name) => filter[name] ?? []);
  if (named.every((name) => name === ctx.actor.id)) return filter;
  const find = await lookUpPrincipals(ctx, named);
  const ids = PEOPLE_FILTERS.map((name) => [name, filter[name]?.map((one) => find(one) ?? one)]);
  return { ...filter, ...Object.fromEntries(ids) };
}

/** A page, with the size of the whole list and what to ask for the next. */
export async function pageOfReviews(ctx: Context, typed: ReviewFilter): Promise<Page> {
  const filter = await withAccountIds(ctx, typed);
  const byCommit = await findReviewsByCommit(ctx, commitWords(filter));
  const selected = await selection(ctx, filter, byCommit);
  const scans = await chooseScans(ctx, filter, byCommit);
  const reviews = await findPage(ctx, selected, scans, filter);
  const last = reviews.at(-1);
  const { afterUpdated } = filter;
  return {
    reviews,
    ...(await sizeOfList(ctx, selected, scans.rarest, filter)),
    lastSeen: last?.id ?? null,
    ...(last && orderOf(filter) === 'updated' && { lastSorted: last.updated }),
    ...(afterUpdated !== undefined && { afterUpdated: Math.max(afterUpdated - DAY, 0) }),
  };
}
