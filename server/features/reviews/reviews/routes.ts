import type { CallInput, CallReply } from '../../../../models/contracts/calls.ts';
import { STATE_LABELS } from '../../../../models/rules/reviews/transitions.ts';
import { voteOf, withVote } from '../../../../models/rules/reviews/votes.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { route } from '../../../http/route.ts';
import { compare, openDepot, presentFiles } from '../../repositories/index.ts';
import { castVote, moveReview, requestReview } from './commands.ts';
import { pageOfReviews } from './lists/listing.ts';
import { presentRequirements, presentReview, summarizeReview } from './present.ts';
import { filesBetween, loadReview } from './queries.ts';
import { findTemplate } from './template.ts';
import { findReviewOf, requestBranchReview } from './versions/branch-reviews.ts';

type MoveCall = `POST /reviews/:id/${'transition' | 'transitions'}`;

async function move(
  ctx: Context,
  { params, body }: CallInput<MoveCall>,
): Promise<CallReply<MoveCall>> {
  const { state, commitStatus } = await moveReview(ctx, params.id, body);
  return { state, stateLabel: STATE_LABELS[state], queued: commitStatus?.queued };
}

export const reviewRoutes = [
  route('GET /reviews', async (ctx, { query }) => {
    const { reviews, ...paging } = await pageOfReviews(ctx, query);
    return { reviews: reviews.map((review) => summarizeReview(ctx, review)), ...paging };
  }),

  route('POST /reviews', async (ctx, { body }) => ({
    reviews: [presentReview(ctx, await requestReview(ctx, body))],
  })),

  route('GET /depots/:name/compare', async (ctx, { params, query }) => {
    const open = await openDepot(ctx, params.name);
    const comparison = await compare(ctx, open, query);
    const review = await findReviewOf(ctx, open.info.name, comparison);
    return { ...comparison, review: review?.id ?? null };
  }),

  route('POST /depots/:name/reviews', async (ctx, { params, body }) => ({
    reviews: [presentReview(ctx, await requestBranchReview(ctx, params.name, body))],
  })),

  route('GET /depots/:name/template', async (ctx, { params, query }) => ({
    text: await findTemplate(ctx, await openDepot(ctx, params.name), query.branch),
  })),

  route('GET /reviews/:id', async (ctx, { params }) => ({
    reviews: [presentReview(ctx, await loadReview(ctx, params.id))],
  })),

  route('GET /reviews/:id/files', async (ctx, { params, query }) => {
    const review = await loadReview(ctx, params.id);
    return presentFiles(ctx, review, await filesBetween(ctx, review, query), query.max);
  }),

  route('GET /reviews/:id/requirements', async (ctx, { params }) => ({
    requirements: presentRequirements(ctx, await loadReview(ctx, params.id)),
  })),

  route('POST /reviews/:id/vote', async (ctx, { params, body }) => {
    const review = await castVote(ctx, params.id, body);
    return { vote: voteOf(review, signedIn(ctx.actor)) ?? [] };
  }),

  route('GET /reviews/:id/transitions', async (ctx, { params, query }) => {
    const supposed = (query.upVoters ?? []).reduce(
      (review, user) => withVote(review, user, 'up'),
      await loadReview(ctx, params.id),
    );
    const { transitions } = presentReview(ctx, supposed);
    return { transitions };
  }),

  route('POST /reviews/:id/transitions', move),
  route('POST /reviews/:id/transition', move),
];
