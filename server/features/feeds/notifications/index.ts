export { flushComments, waitingComments } from './batches.ts';
