export { setRequireLogin, setUpFromSettings } from './commands.ts';
export { loadPageData, setupLink } from './queries.ts';
export { siteRoutes } from './routes.ts';
