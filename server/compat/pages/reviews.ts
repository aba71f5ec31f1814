import { z } from 'zod';
import {
  blankable,
  Flag,
  Id,
  IdParams,
  integerFrom,
} from '../../../models/contracts/primitives.ts';
import { ChangeFilter } from '../../../models/contracts/repositories/changes.ts';
import { ReviewFilter } from '../../../models/contracts/reviews/review-filters.ts';
import { Forbidden, Refusal } from '../../core/errors.ts';
import { loadProject } from '../../features/people/index.ts';
import { answerWithChanges, diffOfRevisions } from '../../features/repositories/index.ts';
import {
  loadReview,
  markFile,
  pageOfReviews,
  presentReview,
  summarizeReview,
  withPageFields,
} from '../../features/reviews/index.ts';
import { besidePage, type Context, routeWith } from '../../http/route.ts';

const DEFAULT_MAX = 50;

class OutOfDate extends Refusal {
  readonly status = 422;
}

const Spec = blankable(
  z
    .string()
    .max(4096)
    .refine((spec) => !spec.includes('\0'), 'Must not contain a NUL character.'),
);

const DiffForm = z.object({
  left: Spec,
  right: Spec,
  ignoreWs: blankable(Flag),
  maxDiffs: blankable(z.union([z.literal('unlimited'), Id])),
  reviewId: blankable(Id),
  /** The review's `updated` when the caller read it. */
  reviewUpdated: blankable(integerFrom(0)),
});

const PathParams = z.object({ path: z.array(z.string()).default([]) });

function asFileRefusal(error: unknown): never {
  if (error instanceof Forbidden)
    throw new Forbidden("You don't have permission to view this file.");
  throw error;
}

const diffRoute = routeWith(
  'GET /diff',
  { summary: 'Compare two revisions of a file', query: DiffForm },
  async (ctx, { query }) => {
    const { reviewId, reviewUpdated } = query;
    if (reviewId !== undefined) {
      const { versions } = await loadReview(ctx, reviewId).catch(asFileRefusal);
      // A comment or a vote updates a review too, but leaves its diffs as they were.
      if (reviewUpdated !== undefined && versions.some(({ time }) => time > reviewUpdated)) {
        throw new OutOfDate('This review is not up to date. Please refresh your browser.');
      }
    }
    const diff = await diffOfRevisions(ctx, query).catch(asFileRefusal);
    const max = typeof query.maxDiffs === 'number' ? query.maxDiffs : diff.edits.length;
    return { diff: { ...diff, edits: diff.edits.slice(0, max) }, isCut: diff.edits.length > max };
  },
);

const changesRoute = routeWith(
  'GET /changes{/*path}',
  { summary: 'List the changes under a path', params: PathParams, query: ChangeFilter },
  (ctx, { params, query }, exchange) => {
    const filter = { ...query, path: params.path.join('/') };
    return answerWithChanges(ctx, filter, exchange);
  },
);

const projectChangesRoute = routeWith(
  'GET /projects/:id/changes{/*path}',
  {
    summary: "List a project's changes under a path",
    params: PathParams.extend({ id: z.string() }),
    query: ChangeFilter,
  },
  (ctx, { params, query }, exchange) => {
    const filter = { ...query, project: params.id, path: params.path.join('/') };
    return answerWithChanges(ctx, filter, exchange);
  },
);

async function listOfReviews(ctx: Context, filter: ReviewFilter): Promise<object> {
  const { reviews, ...paging } = await pageOfReviews(ctx, filter);
  return {
    lastSorted: null,
    afterUpdated: null,
    ...paging,
    reviews: await withPageFields(
      ctx,
      reviews.map((review) => summarizeReview(ctx, review)),
    ),
    // Every filter is applied before the count, so `totalCount` is exact.
    postFiltered: false,
    max: filter.max ?? DEFAULT_MAX,
  };
}

const reviewsRoute = routeWith(
  'GET /reviews',
  { summary: 'List reviews', query: ReviewFilter },
  (ctx, { query }) => listOfReviews(ctx, query),
);

const projectReviewsRoute = routeWith(
  'GET /projects/:id/reviews',
  {
    summary: "List a project's reviews",
    params: z.object({ id: z.string() }),
    query: ReviewFilter,
  },
  (ctx, { params, query }) => {
    const { id } = loadProject(ctx, params.id);
    // As on the page, the filter can choose among the project's branches, and no other project.
    const branches = query.project?.filter((place) => place.startsWith(`${id}:`)) ?? [];
    return listOfReviews(ctx, { ...query, project: branches.length > 0 ? branches : [id] });
  },
);

const reviewRoute = routeWith(
  'GET /reviews/:id',
  { summary: 'Get a review', params: IdParams },
  async (ctx, { params }) => {
    const review = presentReview(ctx, await loadReview(ctx, params.id));
    const [shown] = await withPageFields(ctx, [review]);
    return { review: shown, transitions: review.transitions };
  },
);

const markRoute = routeWith(
  'POST /reviews/:id/v:version/files/*path',
  {
    summary: 'Mark a file as read or unread',
    params: IdParams.extend(PathParams.shape).extend({
      // If two versions are named, the mark is for the later.
      version: z.preprocess((versions) => String(versions).split(',').at(-1), Id),
    }),
    body: z.object({ read: Flag, user: blankable(z.string()) }),
  },
  async (ctx, { params: { id, version, path }, body }) => {
    if (body.user !== undefined && body.user !== ctx.actor.id) {
      throw new Forbidden('You can mark files only as yourself.');
    }
    const input = { version, path: path.join('/'), mayLackSlashes: true };
    const [file] = await markFile(ctx, id, input, body.read);
    return { isValid: true, readBy: file?.readBy ?? {} };
  },
);

/**
 * The calls of Swarm's review and change pages. Swarm answers some with HTML, and these with data.
 */
export const reviewPageRoutes = [
  diffRoute,
  besidePage(changesRoute),
  besidePage(projectChangesRoute),
  besidePage(reviewsRoute),
  besidePage(projectReviewsRoute),
  besidePage(reviewRoute),
  markRoute,
];
