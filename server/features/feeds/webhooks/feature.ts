import type { Feature } from '../../feature.ts';
import { deliver } from './deliver.ts';
import { webhookBroadcasts, webhookRooms } from './live.ts';
import { deliveryProjection, eraseDeliveries, webhookReactions } from './reactions.ts';
import { webhookRoutes } from './routes.ts';

export const webhooks = {
  owns: ['webhooks', 'deliveries'],
  routes: webhookRoutes,
  rooms: webhookRooms,
  broadcasts: webhookBroadcasts,
  reactions: [webhookReactions],
  projection: deliveryProjection,
  tasks: { 'webhook.deliver': deliver },
  erase: eraseDeliveries,
} satisfies Feature;
