// The index only gives candidates. Each is loaded, then checked against the policy and its text.
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { SearchReply, SearchResult } from '../../../../models/contracts/feeds/search.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { hashOfComment } from '../../../../models/rules/comments/comments.ts';
import { termsFor } from '../../../../models/rules/feeds/search-terms.ts';
import { excerptOf, holdsAll, type Word } from '../../../../models/rules/feeds/search-words.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { can } from '../../../access/policy.ts';
import { visibleComments } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { loadChange } from '../../repositories/index.ts';
import { findReview } from '../../reviews/index.ts';
import { lookUp } from './look-up.ts';
import type { SearchRequest } from './request.ts';

/** Extra candidates to load, in case some fail the checks. */
const SPARES = 20;
const NEWEST_FIRST = { sort: { id: -1 } } as const;

function presentReview(review: Review, words: readonly Word[]): SearchResult {
  const { id, author, state, pending, draft } = review;
  const { title, body } = splitDescription(review.description);
  const notInTitle = words.filter((word) => !holdsAll(title, [word]));
  return {
    kind: 'review',
    id: String(id),
    url: `/reviews/${id}`,
    title: excerptOf(title, []),
    detail: notInTitle.length > 0 ? excerptOf(body, notInTitle) : '',
    user: author,
    review: { state, pending, draft },
  };
}

function presentComment(comment: Comment, words: readonly Word[]): SearchResult {
  return {
    kind: 'comment',
    id: String(comment.id),
    url: `/${comment.topic}${hashOfComment(comment)}`,
    title: excerptOf(comment.body, words),
    detail: comment.topic,
    user: comment.user,
  };
}

/** The first few that hold the words. Texts can be long, so the rest are not read. */
function firstHolding<One>(all: One[], textOf: (one: One) => string, sought: SearchRequest): One[] {
  const found: One[] = [];
  for (const one of all) {
    if (found.length < sought.max && holdsAll(textOf(one), sought.words)) found.push(one);
  }
  return found;
}

/** `check` loads candidates, and presents those that pass. */
async function findChecked(
  ctx: Context,
  kind: 'review' | 'comment',
  { words, max }: SearchRequest,
  check: (ids: number[]) => Promise<SearchResult[]>,
): Promise<SearchReply> {
  async function among(limit: number): Promise<SearchReply & { hasMore: boolean }> {
    const { ids, partial } = await lookUp(ctx, kind, termsFor(words), limit);
    const results = ids.length > 0 ? await check(ids) : [];
    return { results, partial: partial && results.length < max, hasMore: ids.length === limit };
  }
  const first = await among(max);
  return first.results.length < max && first.hasMore ? among(max + SPARES) : first;
}

export function findReviews(ctx: Context, sought: SearchRequest): Promise<SearchReply> {
  return findChecked(ctx, 'review', sought, async (ids) => {
    const candidates = await ctx.db.reviews.find({ id: { $in: ids } }, NEWEST_FIRST);
    const visible = candidates.filter((review) => can(ctx.actor, 'review.view', review));
    const found = firstHolding(visible, ({ description }) => description, sought);
    return found.map((review) => presentReview(review, sought.words));
  });
}

export function findComments(ctx: Context, sought: SearchRequest): Promise<SearchReply> {
  return findChecked(ctx, 'comment', sought, async (ids) => {
    const candidates = await ctx.db.comments.find({ id: { $in: ids } }, NEWEST_FIRST);
    const found = firstHolding(await visibleComments(ctx, candidates), ({ body }) => body, sought);
    return found.map((comment) => presentComment(comment, sought.words));
  });
}

/** Reviews and changes share one sequence, so a number names one at most. */
export async function findNumbered(ctx: Context, id: number): Promise<SearchResult | null> {
  const review = await findReview(ctx, id);
  if (review) return presentReview(review, []);
  try {
    const { description, commit } = await loadChange(ctx, id);
    const title = excerptOf(splitDescription(description).title, []);
    return { kind: 'change', id: String(id), url: `/changes/${id}`, title, detail: '', commit };
  } catch (error) {
    if (error instanceof NotFound) return null;
    throw error;
  }
}
