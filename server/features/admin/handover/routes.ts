import { route } from '../../../http/route.ts';
import { handOver, previewHandover } from './handover.ts';

export const handoverRoutes = [
  route('GET /users/:id/handover', (ctx, { params, query }) =>
    previewHandover(ctx, params.id, query.to),
  ),

  route('POST /users/:id/handover', (ctx, { params, body }) => handOver(ctx, params.id, body.to)),
];
