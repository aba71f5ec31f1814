export { assignThread } from './commands.ts';
export { waitingThreads } from './queries.ts';
