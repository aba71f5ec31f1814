export { lfsRouter } from './lfs-router.ts';
export { lockBroadcasts, lockRooms } from './live.ts';
export { lockRoutes } from './routes.ts';
