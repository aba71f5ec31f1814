export { findingBroadcasts, findingRooms } from './live.ts';
export { postFindings } from './post.ts';
