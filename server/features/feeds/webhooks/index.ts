export { createWebhook } from './commands.ts';
