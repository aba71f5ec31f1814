export { reloadSettings } from './commands.ts';
export { listSettings } from './queries.ts';
