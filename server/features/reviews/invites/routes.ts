import { route } from '../../../http/route.ts';
import { answerAsks, askToReview, listOnlineReviewers } from './asks.ts';

export const inviteRoutes = [
  route('GET /reviews/:id/online', async (ctx, { params }) => ({
    users: await listOnlineReviewers(ctx, params.id),
  })),

  route('POST /reviews/:id/asks', async (ctx, { params, body }) => ({
    ask: await askToReview(ctx, params.id, body.user),
  })),

  route('POST /reviews/:id/asks/answer', async (ctx, { params, body }) => ({
    asks: await answerAsks(ctx, params.id, body.state),
  })),
];
