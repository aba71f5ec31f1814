export { findingBroadcasts, findingRooms } from './live.ts';
export { postFindings } from './post.ts';
export { type Posted, type Receiver, readPosted } from './receive.ts';
export { replyTo } from './reply.ts';
export { reportRoute } from './routes.ts';
