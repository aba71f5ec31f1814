export { saveDraft } from './commands.ts';
export { draftBroadcasts, draftRooms } from './live.ts';
export { draftRoutes } from './routes.ts';
