export { listCaches, verifyCaches } from './caches.ts';
export { readLog } from './log.ts';
export { ABOUT } from './runtime.ts';
