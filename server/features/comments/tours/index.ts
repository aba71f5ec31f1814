export { replaceTour } from './commands.ts';
