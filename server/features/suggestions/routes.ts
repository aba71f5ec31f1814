import { route } from '../../http/route.ts';
import { presentComment } from '../comments/index.ts';
import { applySuggestions } from './apply.ts';

export const suggestionRoutes = [
  route('POST /reviews/:id/suggestions/apply', async (ctx, { params, body }) => {
    const version = await applySuggestions(ctx, params.id, body);
    const applied = await ctx.db.comments.find({ id: { $in: body.comments } }, { sort: { id: 1 } });
    return { version, comments: applied.map(presentComment) };
  }),
];
