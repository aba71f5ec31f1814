import { route } from '../../../http/route.ts';
import {
  createWebhook,
  deleteWebhook,
  editWebhook,
  redeliver,
  replaceSecret,
  setPaused,
  tryWebhook,
} from './commands.ts';
import { summarize } from './log.ts';
import {
  listDeliveries,
  listWebhooks,
  loadDelivery,
  loadWebhook,
  presentWebhook,
  withoutTarget,
} from './queries.ts';
import { openExchange, openTarget } from './secrets.ts';

export const webhookRoutes = [
  route('GET /webhooks', async (ctx) => ({ webhooks: await listWebhooks(ctx) })),

  route('POST /webhooks', async (ctx, { body }) => ({
    webhooks: [await createWebhook(ctx, body)],
  })),

  route('POST /webhooks/try', async (ctx, { body }) => ({ exchange: await tryWebhook(ctx, body) })),

  route('GET /webhooks/:id', async (ctx, { params }) => {
    const stored = await loadWebhook(ctx, params.id);
    const { url, headers } = openTarget(ctx.app, stored, 'form');
    return { webhooks: [{ ...withoutTarget(stored), url, headers }] };
  }),

  route('PUT /webhooks/:id', async (ctx, { params, body }) => ({
    webhooks: [await editWebhook(ctx, params.id, body)],
  })),

  route('PATCH /webhooks/:id', async (ctx, { params, body }) => ({
    webhooks: [presentWebhook(ctx.actor, await setPaused(ctx, params.id, body.paused))],
  })),

  route('DELETE /webhooks/:id', async (ctx, { params }) => {
    await deleteWebhook(ctx, params.id);
    return {};
  }),

  route('POST /webhooks/:id/secret', async (ctx, { params }) => ({
    webhooks: [await replaceSecret(ctx, params.id)],
  })),

  route('GET /webhooks/:id/deliveries', async (ctx, { params }) => ({
    deliveries: await listDeliveries(ctx, params.id),
  })),

  route('GET /deliveries/:id', async (ctx, { params }) => {
    const delivery = await loadDelivery(ctx, params.id);
    const { body } = delivery;
    const exchange = openExchange(ctx.app, delivery);
    return {
      deliveries: [summarize(delivery)],
      exchange: exchange && { ...exchange, request: { ...exchange.request, body } },
    };
  }),

  route('POST /deliveries/:id/redeliver', async (ctx, { params }) => ({
    deliveries: [await redeliver(ctx, params.id)],
  })),
];
