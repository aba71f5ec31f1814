export { withCommentCounts } from './comment-counts.ts';
export { activityBroadcasts } from './live.ts';
export {
  type ActivitySearch,
  countActivity,
  inStream,
  listActivity,
} from './queries.ts';
export { reportActivity } from './report.ts';
export { rssRouter } from './rss.ts';
