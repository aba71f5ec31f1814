import { route } from '../../../http/route.ts';
import { presentComment } from '../comments/index.ts';
import { assignThread } from './commands.ts';
import { agentsOf } from './queries.ts';

export const assignmentRoutes = [
  route('GET /reviews/:id/agents', async (ctx, { params }) => ({
    agents: await agentsOf(ctx, params.id),
  })),
  route('PUT /comments/:id/assignee', async (ctx, { params, body }) => ({
    comments: [presentComment(await assignThread(ctx, params.id, body.agent))],
  })),
  route('DELETE /comments/:id/assignee', async (ctx, { params }) => ({
    comments: [presentComment(await assignThread(ctx, params.id, null))],
  })),
];
