import type { StoredEvent } from '../../../../models/contracts/events.ts';
import type { Snapshots } from '../../../../models/contracts/rooms.ts';
import { authorize, can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import type { Broadcast, Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { listDeliveries, listWebhooks, loadWebhook, presentWebhook } from './queries.ts';

async function overview(ctx: Context): Promise<Snapshots['webhooks']> {
  const webhooks = await listWebhooks(ctx);
  const latest = [];
  for (const { id, owner } of webhooks) {
    if (owner === ctx.actor.id) latest.push(...(await listDeliveries(ctx, id, 1)));
  }
  return { webhooks, latest };
}

export const webhookRooms: RoomDefinitions<'webhooks' | 'deliveries'> = {
  webhooks: {
    name: /^webhooks$/,
    showsOnlyRights: true,
    isProjected: true,
    admit: (ctx) => authorize(ctx.actor, 'webhook.use'),
    snapshot: overview,
  },
  deliveries: {
    name: /^deliveries:([1-9]\d*)$/,
    showsOnlyRights: true,
    isProjected: true,
    admit: (ctx, id) => loadWebhook(ctx, Number(id)),
    snapshot: async (ctx, id) => ({ deliveries: await listDeliveries(ctx, Number(id)) }),
  },
};

const toOverseers: Broadcast<StoredEvent<'webhook.added' | 'webhook.updated' | 'webhook.removed'>> =
  {
    rooms: () => ['webhooks'],
    present: ({ actor }, { type, data: { webhook } }) =>
      can(actor, 'webhook.oversee', webhook)
        ? { type, data: { webhook: presentWebhook(actor, webhook) } }
        : null,
  };

export const webhookBroadcasts: Broadcasts = {
  'webhook.added': toOverseers,
  'webhook.updated': toOverseers,
  'webhook.removed': toOverseers,
  'delivery.updated': {
    rooms: ({ delivery }) => ['webhooks', `deliveries:${delivery.webhook}`],
    present: ({ actor }, { type, data }) =>
      can(actor, 'webhook.edit', data) ? { type, data } : null,
  },
  'deliveries.removed': {
    rooms: ({ webhook }) => [`deliveries:${webhook}`],
    present: (_viewer, { type, data }) => ({ type, data }),
  },
};
