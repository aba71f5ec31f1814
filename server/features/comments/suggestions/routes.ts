import { route } from '../../../http/route.ts';
import { loadReview } from '../../reviews/index.ts';
import { presentComment } from '../comments/index.ts';
import { applySuggestions } from './apply.ts';
import { wasDropped } from './dropped.ts';
import { loadCommentIn } from './locate.ts';

export const suggestionRoutes = [
  route('POST /reviews/:id/suggestions/apply', async (ctx, { params, body }) => {
    const version = await applySuggestions(ctx, params.id, body);
    const applied = await ctx.db.comments.find({ id: { $in: body.comments } }, { sort: { id: 1 } });
    return { version, comments: applied.map(presentComment) };
  }),

  route('GET /reviews/:id/comments/:comment/suggestion', async (ctx, { params }) => {
    const review = await loadReview(ctx, params.id);
    const comment = await loadCommentIn(ctx, review, params.comment);
    return { dropped: await wasDropped(ctx, review, comment) };
  }),
];
