export { forgetMirror } from './commands.ts';
export { fetchMirror, planFetches } from './fetch.ts';
export { mirrorBroadcasts, mirrorRooms } from './live.ts';
export { recordRewrites } from './record.ts';
export { mirrorRoutes } from './routes.ts';
