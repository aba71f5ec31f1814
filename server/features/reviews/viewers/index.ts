export { VIEWERS_ROOM, viewersEvent } from './live.ts';
