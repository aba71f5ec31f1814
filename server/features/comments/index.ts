export { presentComment } from '../../../models/rules/comments.ts';
export { addComment, commentOnMove } from './commands.ts';
export { commentBroadcasts, topicRooms } from './live.ts';
export { portToHead } from './positions.ts';
export { commentsOn, listComments } from './queries.ts';
export { markAllRead } from './read-marks.ts';
export { commentRoutes } from './routes.ts';
export { saveComment } from './store.ts';
export { type CommentPatch, updateComment } from './update.ts';
