export { followersOf, setFollowing } from './follows.ts';
export { followRoutes } from './routes.ts';
