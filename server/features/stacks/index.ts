export { stackBroadcasts, stackRooms } from './live.ts';
export { informChildren, recordReviewStacked } from './places.ts';
export { continuesStack, planStack, type StackNews } from './plan.ts';
