export {
  type ActivitySearch,
  countActivity,
  listActivity,
  reportActivity,
  rssRouter,
  withCommentCounts,
} from './activity/index.ts';
export { listAudit } from './audit/index.ts';
export { addFacts } from './insights/index.ts';
export { flushComments, waitingComments } from './notifications/index.ts';
export { findFilesNamed } from './search/index.ts';
export { admitDisplay, type Display, identifyDisplay, storeWallReview } from './wall/index.ts';
export { createWebhook } from './webhooks/index.ts';
