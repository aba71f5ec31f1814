export { shortLinkRoutes } from './routes.ts';
export { expand, shorten } from './short-links.ts';
