import type {
  NotificationEdit,
  NotificationSettings,
} from '../../../../models/contracts/feeds/notifications.ts';
import type { Context } from '../../../core/context.ts';
import { Redirect, route } from '../../../http/route.ts';
import { flushComments, waitingComments } from './batches.ts';
import {
  editSettings,
  groupSubscriber,
  loadSettings,
  type Subscriber,
  userSubscriber,
} from './choices.ts';
import { listInbox, markRead } from './inbox.ts';
import { unsubscribe } from './unsubscribe.ts';

async function settingsOf(
  ctx: Context,
  of: Subscriber,
  edit?: NotificationEdit,
): Promise<{ notifications: NotificationSettings }> {
  if (edit) await editSettings(ctx, of, edit);
  return { notifications: await loadSettings(ctx, of) };
}

export const notificationRoutes = [
  route('GET /users/:id/notifications', async (ctx, { params }) =>
    settingsOf(ctx, await userSubscriber(ctx, params.id)),
  ),

  route('PATCH /users/:id/notifications', async (ctx, { params, body }) =>
    settingsOf(ctx, await userSubscriber(ctx, params.id), body),
  ),

  route('GET /groups/:id/notifications', (ctx, { params }) =>
    settingsOf(ctx, groupSubscriber(ctx, params.id)),
  ),

  route('PATCH /groups/:id/notifications', (ctx, { params, body }) =>
    settingsOf(ctx, groupSubscriber(ctx, params.id), body),
  ),

  route('GET /inbox', async (ctx) => ({ items: await listInbox(ctx) })),

  route('POST /inbox/read', async (ctx, { body }) => {
    await markRead(ctx, body.ids);
    return {};
  }),

  route('GET /reviews/:id/comments/notify', (ctx, { params }) => waitingComments(ctx, params.id)),

  route('POST /reviews/:id/comments/notify', async (ctx, { params }) => ({
    count: await flushComments(ctx, params.id),
  })),

  route(
    'GET /unsubscribe/:key',
    async (_ctx, { params }) => new Redirect(`/unsubscribe/${encodeURIComponent(params.key)}`),
  ),
  route('POST /unsubscribe/:key', async (ctx, { params, body }) => {
    await unsubscribe(ctx, params.key, body.review);
    return {};
  }),
];
