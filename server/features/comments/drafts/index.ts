export { saveDraft } from './commands.ts';
export { draftRooms } from './live.ts';
