import { chatTopicOf } from '../../../../models/rules/editing/chat.ts';
import { route } from '../../../http/route.ts';
import { loadEdit } from '../edits/index.ts';
import { addMessage, eraseMessage } from './commands.ts';
import { listMessages } from './queries.ts';

export const chatRoutes = [
  route('GET /reviews/:id/chat', async (ctx, { params, query }) => ({
    messages: await listMessages(ctx, `reviews/${params.id}`, query),
  })),
  route('POST /reviews/:id/chat', (ctx, { params, body }) =>
    addMessage(ctx, `reviews/${params.id}`, body.body),
  ),
  route('POST /edits/:id/chat', async (ctx, { params, body }) =>
    addMessage(ctx, chatTopicOf(await loadEdit(ctx, params.id)), body.body),
  ),
  route('DELETE /chat/:id', async (ctx, { params }) => {
    await eraseMessage(ctx, params.id);
    return {};
  }),
];
