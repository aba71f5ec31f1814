import { route } from '../../http/route.ts';
import { addComment } from './commands.ts';
import { loadComment, pageOfComments } from './queries.ts';

export const commentRoutes = [
  route('GET /reviews/:id/comments', (ctx, { params, query }) =>
    pageOfComments(ctx, `reviews/${params.id}`, query),
  ),

  route('POST /reviews/:id/comments', async (ctx, { params, body }) => ({
    comments: [await addComment(ctx, `reviews/${params.id}`, body)],
  })),

  route('GET /comments/:kind/:id', (ctx, { params, query }) =>
    pageOfComments(ctx, `${params.kind}/${params.id}`, query),
  ),

  route('POST /comments/:kind/:id', async (ctx, { params, body }) => ({
    comments: [await addComment(ctx, `${params.kind}/${params.id}`, body)],
  })),

  route('GET /comments/:id', async (ctx, { params }) => ({
    comments: [await loadComment(ctx, params.id)],
  })),

  route('POST /comments/:id', async (ctx, { params, body }) => {
    const { id, topic } = await loadComment(ctx, params.id);
    return { comments: [await addComment(ctx, topic, { ...body, context: { comment: id } })] };
  }),
];
