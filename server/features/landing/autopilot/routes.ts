import { route } from '../../../http/route.ts';
import { presentReview } from '../../reviews/index.ts';
import { callOffCommit, setCommitWhenReady } from './schedule.ts';

export const autopilotRoutes = [
  route('POST /reviews/:id/autocommit', async (ctx, { params, body }) => ({
    reviews: [presentReview(ctx, await setCommitWhenReady(ctx, params.id, true, body.version))],
  })),

  route('DELETE /reviews/:id/autocommit', async (ctx, { params }) => ({
    reviews: [presentReview(ctx, await callOffCommit(ctx, params.id))],
  })),
];
