import { z } from 'zod';
import { blankable, IdParams } from '../../models/contracts/primitives.ts';
import { type ReviewView, TransitionInput, VoteInput } from '../../models/contracts/reviews.ts';
import { Forbidden } from '../core/errors.ts';
import { castVote, moveReview, presentReview } from '../features/reviews/index.ts';
import { routeWith } from '../http/route.ts';

function formReply(review: ReviewView): object {
  return { isValid: true, messages: [], review, transitions: review.transitions };
}

/** The calls that Swarm's own pages make, outside `/api`. */
export const formRoutes = [
  routeWith(
    'POST /reviews/:id/vote/:vote',
    {
      summary: 'Vote on a review',
      params: IdParams.extend({ vote: VoteInput.shape.vote }),
      body: z.object({ user: blankable(z.string()), version: VoteInput.shape.version }),
    },
    async (ctx, { params, body }) => {
      if (body.user !== undefined && body.user !== ctx.actor.id) {
        throw new Forbidden('You can vote only as yourself.');
      }
      const review = await castVote(ctx, params.id, { vote: params.vote, version: body.version });
      return formReply(presentReview(ctx, review));
    },
  ),

  routeWith(
    'POST /reviews/:id/transition',
    {
      summary: 'Move a review to another state, or commit it',
      params: IdParams,
      body: TransitionInput.pick({ jobs: true, fixStatus: true, cleanup: true }).extend({
        state: TransitionInput.shape.transition,
        description: TransitionInput.shape.text,
      }),
    },
    async (ctx, { params, body: { state, description, ...choices } }) => {
      const input = { ...choices, transition: state, text: description };
      return formReply(presentReview(ctx, await moveReview(ctx, params.id, input)));
    },
  ),
];
