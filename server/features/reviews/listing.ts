import type { Filter } from 'mongodb';
import type { CallReply } from '../../../models/contracts/calls.ts';
import type { Review, ReviewFilter } from '../../../models/contracts/reviews.ts';
import { MAX_PAGE, PAGE_SIZE, parseTopic } from '../../../models/rules/rooms.ts';
import { authorize, signedIn } from '../../access/policy.ts';
import { visibleTo } from '../../access/visibility.ts';
import type { Context } from '../../core/context.ts';
import { invalidField } from '../../core/errors.ts';
import { matching, narrowing } from './matching.ts';
import { loadReview } from './queries.ts';

const DAY = 24 * 60 * 60;

type Query = Filter<Review>;

async function commentedOn(ctx: Context): Promise<Query> {
  const user = signedIn(ctx.actor);
  const comments = await ctx.db.comments.find({ user, topic: /^reviews\// });
  return { id: { $in: [...new Set(comments.map(({ topic }) => parseTopic(topic).id))] } };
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
  if (filter.myComments) queries.push(await commentedOn(ctx));
  return { $and: queries };
}

function isByUpdate({ resultOrder, afterUpdated }: ReviewFilter): boolean {
  return resultOrder === 'updated' || afterUpdated !== undefined;
}

async function startOfPage(ctx: Context, filter: ReviewFilter): Promise<Query> {
  const { after, afterSorted, afterUpdated } = filter;
  if (afterUpdated !== undefined) {
    if (after) throw invalidField('afterUpdated', 'Cannot be given together with after.');
    return { updated: { $gte: afterUpdated - DAY, $lt: afterUpdated } };
  }
  if (!after) return {};
  if (!isByUpdate(filter)) return { id: { $lt: after } };
  const updated = afterSorted ?? (await loadReview(ctx, after)).updated;
  return { $or: [{ updated: { $lt: updated } }, { updated, id: { $lt: after } }] };
}

async function findPage(ctx: Context, selected: Query, filter: ReviewFilter): Promise<Review[]> {
  // A day has no second page, so it comes whole.
  const usualMax = filter.afterUpdated === undefined ? PAGE_SIZE : MAX_PAGE;
  return ctx.db.reviews.find(
    { ...selected, ...(await startOfPage(ctx, filter)) },
    {
      sort: isByUpdate(filter) ? { updated: -1, id: -1 } : { id: -1 },
      limit: Math.min(filter.max ?? usualMax, MAX_PAGE),
    },
  );
}

/** Newest first. */
export async function listReviews(ctx: Context, filter: ReviewFilter): Promise<Review[]> {
  return findPage(ctx, await selection(ctx, filter), filter);
}

export async function countReviews(ctx: Context, filter: ReviewFilter): Promise<number> {
  return ctx.db.reviews.count(await selection(ctx, filter));
}

/** A page, with the size of the whole list and what to ask for the next. */
export async function pageOfReviews(
  ctx: Context,
  filter: ReviewFilter,
): Promise<Omit<CallReply<'GET /reviews'>, 'reviews'> & { reviews: Review[] }> {
  const selected = await selection(ctx, filter);
  const reviews = await findPage(ctx, selected, filter);
  const last = reviews.at(-1);
  const { afterUpdated } = filter;
  return {
    reviews,
    totalCount: await ctx.db.reviews.count(selected),
    lastSeen: last?.id ?? null,
    ...(last && isByUpdate(filter) && { lastSorted: last.updated }),
    ...(afterUpdated !== undefined && { afterUpdated: Math.max(afterUpdated - DAY, 0) }),
  };
}
