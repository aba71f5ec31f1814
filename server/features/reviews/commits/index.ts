export { loadMessageFile } from './message-file.ts';
