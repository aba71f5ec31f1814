export { stackBroadcasts, stackRooms } from './live.ts';
export { planOnParent } from './on-parent.ts';
export { informChildren, recordReviewStacked } from './places.ts';
export { continuesStack, placing, planStack, type StackNews } from './plan.ts';
