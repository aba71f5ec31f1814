export { flushComments, mailComments, waitingComments } from './batches.ts';
export { mailDigest, planDigests } from './digest.ts';
export { notify } from './dispatch.ts';
export { inboxBroadcasts, inboxRooms } from './inbox.ts';
export { mailNotification } from './mail.ts';
export { forgetReview, noticeActivity } from './reactions.ts';
export { notificationRoutes } from './routes.ts';
