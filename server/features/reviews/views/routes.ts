import { route } from '../../../http/route.ts';
import { addView, deleteView, renameView } from './commands.ts';

export const viewRoutes = [
  route('POST /views', async (ctx, { body }) => ({ view: await addView(ctx, body) })),

  route('PATCH /views/:id', async (ctx, { params, body }) => {
    await renameView(ctx, params.id, body.name);
    return {};
  }),

  route('DELETE /views/:id', async (ctx, { params }) => {
    await deleteView(ctx, params.id);
    return {};
  }),
];
