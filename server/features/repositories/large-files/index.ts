export { lfsRouter } from './lfs-router.ts';
export { lockBroadcasts, lockRooms } from './live.ts';
export { checkLargeFiles, describeMissing, refuseMissingLargeFiles } from './missing.ts';
export { lockRoutes } from './routes.ts';
