export { followersOf, setFollowing } from './follows.ts';
export { followBroadcasts, followRooms } from './live.ts';
export { followRoutes } from './routes.ts';
