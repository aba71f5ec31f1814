export { createWebhook } from './commands.ts';
export { deliver } from './deliver.ts';
export { webhookBroadcasts, webhookRooms } from './live.ts';
export { planDeliveries } from './reactions.ts';
export { webhookRoutes } from './routes.ts';
