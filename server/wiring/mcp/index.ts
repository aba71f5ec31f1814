export { NewsFeed } from './news.ts';
export { mcpRouter } from './router.ts';
