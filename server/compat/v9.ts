import { z } from 'zod';
import { NewComment, Topic } from '../../models/contracts/comments.ts';
import {
  blankable,
  Flag,
  Id,
  IdParams,
  listOf,
  Paging,
} from '../../models/contracts/primitives.ts';
import type { ReviewView } from '../../models/contracts/reviews.ts';
import { addComment, listComments } from '../features/comments/index.ts';
import { loadReview, presentReview } from '../features/reviews/index.ts';
import { routeWith } from '../http/route.ts';

const Fields = z.object({ fields: blankable(listOf(z.string())) });
const TASK_STATES = ['open', 'addressed', 'verified'];

/** Keeps only the keys that `fields` names, if it names any. */
function picked(entity: object, { fields }: z.infer<typeof Fields>): object {
  if (!fields) return entity;
  const names = fields.flatMap((field) => field.split(',')).map((name) => name.trim());
  return Object.fromEntries(Object.entries(entity).filter(([key]) => names.includes(key)));
}

function inV9Shape(review: ReviewView): object {
  const { participantsData, hasReviewer, transitions, ...shared } = review;
  return { ...shared, participants: participantsData, reviewerGroups: [] };
}

export const v9Routes = [
  routeWith(
    'GET /reviews/:id',
    { summary: 'Get a review', params: IdParams, query: Fields },
    async (ctx, { params, query }) => {
      const review = presentReview(ctx, await loadReview(ctx, params.id));
      return { review: picked(inV9Shape(review), query) };
    },
  ),

  routeWith(
    'GET /comments',
    {
      summary: 'List comments',
      query: Paging.extend(Fields.shape).extend({
        topic: blankable(Topic),
        context: blankable(z.object({ version: blankable(Id) })),
        ignoreArchived: blankable(Flag),
        tasksOnly: blankable(Flag),
        taskStates: blankable(listOf(z.string())),
      }),
    },
    async (ctx, { query }) => {
      const comments = await listComments(ctx, {
        ...query,
        writtenOn: query.context?.version,
        taskStates: query.taskStates ?? (query.tasksOnly ? TASK_STATES : undefined),
      });
      return {
        comments: comments.map((comment) => picked(comment, query)),
        lastSeen: comments.at(-1)?.id ?? null,
      };
    },
  ),

  routeWith(
    'POST /comments',
    { summary: 'Add a comment', body: NewComment.extend({ topic: Topic }) },
    async (ctx, { body }) => ({ comment: await addComment(ctx, body.topic, body) }),
  ),
];
