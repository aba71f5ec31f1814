export { trafficEvent, VIEWERS_ROOM } from './live.ts';
export { listPresentations } from './presentations.ts';
export { usersByReview } from './rows.ts';
