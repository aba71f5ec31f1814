import { z } from 'zod';
import { calls } from '../../../models/contracts/calls.ts';
import { GROUP_PREFIX, Names, type Reviewer } from '../../../models/contracts/people/principals.ts';
import { blankable, Id, IdParams } from '../../../models/contracts/primitives.ts';
import { NewReview } from '../../../models/contracts/reviews/review-calls.ts';
import { ReviewFilter } from '../../../models/contracts/reviews/review-filters.ts';
import { DescriptionEdit } from '../../../models/contracts/reviews/review-management.ts';
import { AddMode } from '../../../models/contracts/reviews/reviews.ts';
import { Conflict, invalidField, NotFound } from '../../core/errors.ts';
import { addChange, editReview, loadReview, requestReview } from '../../features/reviews/index.ts';
import { routeWith } from '../../http/route.ts';
import { archiveRoute } from '../shared/inactive.ts';
import { native } from '../shared/native.ts';
import { v9Review, v9Summary } from './review-shape.ts';

const DEFAULT_MAX = 1000;
const NOT_FILTERS = ['max', 'maxCount', 'after', 'fields'];

const Edit = NewReview.pick({ requiredReviewers: true, reviewerGroups: true }).extend({
  reviewers: Names.optional(),
  author: blankable(z.string().trim()),
  description: DescriptionEdit.shape.description.optional(),
});
type Edit = z.infer<typeof Edit>;

/** Each list that is given replaces its own part, and leaves the others. */
function reviewersAfter(current: Reviewer[], edit: Edit): Reviewer[] {
  const isGroup = ({ id }: Reviewer): boolean => id.startsWith(GROUP_PREFIX);
  const users = current.filter((reviewer) => !isGroup(reviewer));
  const wasRequired = (id: string): boolean => users.some((one) => one.id === id && one.required);
  const listed = edit.reviewers ?? users.map(({ id }) => id);
  const required = edit.requiredReviewers ?? listed.filter(wasRequired);
  return [
    ...listed.map((id) => ({ id, required: false })),
    ...required.map((id) => ({ id, required: true })),
    ...(edit.reviewerGroups ?? current.filter(isGroup)),
  ];
}

function asBadChange(error: unknown): never {
  const isAboutChange = error instanceof NotFound || error instanceof Conflict;
  throw isAboutChange ? invalidField('change', error.message) : error;
}

export const reviewRoutes = [
  routeWith(
    'GET /reviews',
    { summary: 'List reviews', query: ReviewFilter },
    async (ctx, { query }, exchange) => {
      // Here the author counts among the participants.
      const { participants, max = DEFAULT_MAX, ...others } = query;
      const filter = { authorparticipants: participants, ...others, max };
      const page = await native('GET /reviews', ctx, { query: filter }, exchange);
      const isFiltered = Object.entries(query).some(
        ([name, value]) => value !== undefined && !NOT_FILTERS.includes(name),
      );
      return {
        lastSeen: page.lastSeen,
        reviews: page.reviews.map(v9Summary),
        totalCount: isFiltered ? page.totalCount : null,
      };
    },
  ),

  routeWith(
    'GET /dashboards/action',
    { summary: 'List the reviews that concern you', query: calls['GET /reviews/dashboard'].query },
    async (ctx, input, exchange) => {
      const page = await native('GET /reviews/dashboard', ctx, input, exchange);
      return { ...page, reviews: page.reviews.map(v9Summary) };
    },
  ),

  routeWith(
    'POST /reviews',
    { summary: 'Request a review', body: NewReview },
    async (ctx, { body }) => {
      const { review } = await v9Review(ctx, await requestReview(ctx, body).catch(asBadChange));
      return { review };
    },
  ),

  archiveRoute('POST /reviews/archive', v9Summary),

  routeWith(
    'GET /reviews/:id',
    { summary: 'Get a review', params: IdParams },
    async (ctx, { params }) => {
      const { review } = await v9Review(ctx, await loadReview(ctx, params.id));
      return { review };
    },
  ),

  routeWith(
    'PATCH /reviews/:id',
    { summary: "Change a review's author, description or reviewers", params: IdParams, body: Edit },
    async (ctx, { params, body }) => {
      const restaffs = body.reviewers ?? body.requiredReviewers ?? body.reviewerGroups;
      const reviewers = restaffs && ((current: Reviewer[]) => reviewersAfter(current, body));
      return v9Review(ctx, await editReview(ctx, params.id, { ...body, reviewers }));
    },
  ),

  routeWith(
    'POST /reviews/:id/changes',
    {
      summary: 'Add a change to a review',
      params: IdParams,
      body: z.object({ change: Id, mode: blankable(AddMode) }),
    },
    async (ctx, { params, body: { change, mode = 'replace' } }) => {
      const { review } = await v9Review(ctx, await addChange(ctx, params.id, change, mode));
      return { review };
    },
  ),
];
