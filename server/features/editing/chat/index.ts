export { addMessage } from './commands.ts';
