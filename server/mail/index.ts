export type { Block, Letter } from './letter.ts';
export { deliver, hasMailServer, MAIL_TASK, sendLetter } from './send.ts';
