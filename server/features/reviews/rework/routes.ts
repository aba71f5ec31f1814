import type { Review, ReviewView } from '../../../../models/contracts/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';
import { route } from '../../../http/route.ts';
import { presentReview } from '../reviews/index.ts';
import { cherryPick, committedChange, committedReview, revert } from './copies.ts';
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
    one(ctx, await revert(ctx, await committedChange(ctx, params.id), body.branch)),
  ),

  route('POST /reviews/:id/revert', async (ctx, { params, body }) =>
    one(ctx, await revert(ctx, await committedReview(ctx, params.id), body.branch)),
  ),

  route('POST /changes/:id/cherry-pick', async (ctx, { params, body }) =>
    one(ctx, await cherryPick(ctx, await committedChange(ctx, params.id), body.branch)),
  ),

  route('POST /reviews/:id/cherry-pick', async (ctx, { params, body }) =>
    one(ctx, await cherryPick(ctx, await committedReview(ctx, params.id), body.branch)),
  ),
];
