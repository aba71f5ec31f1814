import type { Review, ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';
import { route } from '../../../http/route.ts';
import { presentReview } from '../reviews/index.ts';
import { committedChange, committedReview, copyToBranch, copyToBranches } from './copies.ts';
import { rebaseReview } from './rebase.ts';
import { retargetReview } from './retarget.ts';

function one(ctx: Context, review: Review): { reviews: ReviewView[] } {
  return { reviews: [presentReview(ctx, review)] };
}

export const reworkRoutes = [
  route('POST /reviews/:id/rebase', async (ctx, { params, body }) =>
    one(ctx, await rebaseReview(ctx, params.id, body.version)),
  ),

  route('PUT /reviews/:id/branch', async (ctx, { params, body }) =>
    one(ctx, await retargetReview(ctx, params.id, body.branch)),
  ),

  route('POST /changes/:id/revert', async (ctx, { params, body }) =>
    one(ctx, await copyToBranch(ctx, await committedChange(ctx, params.id), 'revert', body.branch)),
  ),

  route('POST /reviews/:id/revert', async (ctx, { params, body }) =>
    one(ctx, await copyToBranch(ctx, await committedReview(ctx, params.id), 'revert', body.branch)),
  ),

  route('POST /changes/:id/cherry-pick', async (ctx, { params, body }) =>
    one(
      ctx,
      await copyToBranch(ctx, await committedChange(ctx, params.id), 'cherry-pick', body.branch),
    ),
  ),

  route('POST /reviews/:id/cherry-pick', async (ctx, { params, body }) =>
    one(
      ctx,
      await copyToBranch(ctx, await committedReview(ctx, params.id), 'cherry-pick', body.branch),
    ),
  ),

  route('POST /changes/:id/copies', async (ctx, { params, body: { act, branches } }) => ({
    copies: await copyToBranches(ctx, await committedChange(ctx, params.id), act, branches),
  })),

  route('POST /reviews/:id/copies', async (ctx, { params, body: { act, branches } }) => ({
    copies: await copyToBranches(ctx, await committedReview(ctx, params.id), act, branches),
  })),
];
