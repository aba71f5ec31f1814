import { z } from 'zod';
import { calls } from '../../../models/contracts/calls.ts';
import { blankable, Flag, IdParams } from '../../../models/contracts/primitives.ts';
import { TransitionInput, VoteInput } from '../../../models/contracts/reviews/review-calls.ts';
import { Conflict, Forbidden, invalidField, Refusal } from '../../core/errors.ts';
import {
  castVote,
  cleanUpReview,
  moveReview,
  obliterateReview,
} from '../../features/reviews/index.ts';
import { routeWith } from '../../http/route.ts';
import { mapOf } from '../shared/maps.ts';
import { native } from '../shared/native.ts';
import { v9Review } from './review-shape.ts';

const StateInput = TransitionInput.pick({ jobs: true, fixStatus: true, cleanup: true }).extend({
  state: TransitionInput.shape.transition,
  description: TransitionInput.shape.text,
  commit: blankable(Flag),
});

const Vote = z.preprocess(
  (vote) => (typeof vote === 'string' ? { value: vote } : vote),
  z.object({ value: VoteInput.shape.vote, version: VoteInput.shape.version }),
);

export const reviewActionRoutes = [
  routeWith(
    'PATCH /reviews/:id/state',
    { summary: 'Move a review to another state, or commit it', params: IdParams, body: StateInput },
    async (ctx, { params, body: { state, description, commit, ...choices } }) => {
      if (commit && !['approved', 'approved:commit', 'committed'].includes(state)) {
        throw invalidField('commit', 'Only an approval can come with a commit.');
      }
      const transition = commit && state === 'approved' ? 'approved:commit' : state;
      const moved = await moveReview(ctx, params.id, { ...choices, transition, text: description });
      const { review, transitions } = await v9Review(ctx, moved);
      const states = Object.entries(transitions).filter(([move]) => move !== 'approved:commit');
      const hasCommitted = transition === 'approved:commit' || transition === 'committed';
      return {
        review,
        transitions: mapOf(states),
        ...(hasCommitted && { commit: moved.versions.at(-1)?.change }),
      };
    },
  ),

  routeWith(
    'GET /reviews/:id/transitions',
    calls['GET /reviews/:id/transitions'],
    async (ctx, input, exchange) => ({
      isValid: true,
      ...(await native('GET /reviews/:id/transitions', ctx, input, exchange)),
    }),
  ),

  routeWith(
    'POST /reviews/:id/vote',
    { summary: 'Vote on a review', params: IdParams, body: z.object({ vote: Vote }) },
    async (ctx, { params: { id }, body: { vote } }) => {
      const { author } = await castVote(ctx, id, { vote: vote.value, version: vote.version });
      if (author === ctx.actor.id) {
        return { isValid: false, messages: ['The author of a review has no vote on it.'] };
      }
      return { isValid: true, messages: [`Your vote on review ${id} is set to ${vote.value}.`] };
    },
  ),

  // The next two routes report a refusal in a reply with status 200.
  routeWith(
    'POST /reviews/:id/cleanup',
    { summary: "Take a review's changes off the list of pending ones", params: IdParams },
    async (ctx, { params: { id } }) => {
      try {
        return { complete: [{ [id]: await cleanUpReview(ctx, id) }], incomplete: [] };
      } catch (error) {
        if (!(error instanceof Forbidden || error instanceof Conflict)) throw error;
        return { complete: [], incomplete: { [id]: [error.message] } };
      }
    },
  ),

  routeWith(
    'POST /reviews/:id/obliterate',
    { summary: 'Erase a review', params: IdParams },
    async (ctx, { params: { id } }) => {
      try {
        await obliterateReview({ ...ctx, requestKey: null }, id);
        return { isValid: true, message: `Review ${id} has been obliterated.`, code: 200 };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return { isValid: false, error: error.message, code: error.status };
      }
    },
  ),
];
