export { addComment, commentOnMove } from './commands.ts';
export { commentsOn, listComments } from './queries.ts';
export { commentRoutes } from './routes.ts';
