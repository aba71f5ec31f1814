import { route } from '../../../http/route.ts';
import { suggestReviewers } from './suggest.ts';

export const suggestedReviewerRoutes = [
  route('GET /reviews/:id/suggested-reviewers', async (ctx, { params }) => ({
    reviewers: await suggestReviewers(ctx, params.id),
  })),
];
