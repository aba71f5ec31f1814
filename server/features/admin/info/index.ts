export { listCaches, verifyCaches } from './caches.ts';
export { infoRooms } from './live.ts';
export { readLog } from './log.ts';
export { infoRoutes } from './routes.ts';
export { ABOUT } from './runtime.ts';
