export { presentComment } from '../../../models/rules/comments.ts';
export { addComment, commentOnMove } from './commands.ts';
export { commentsOn, listComments } from './queries.ts';
export { markAllRead } from './read-marks.ts';
export { commentRoutes } from './routes.ts';
export { type CommentPatch, updateComment } from './update.ts';
