export { eraseEditsOf, freeLapsedSeats, sweepEdits } from './cleanup.ts';
export { openEdit } from './commands.ts';
export { EditDocuments } from './documents.ts';
export { editBroadcasts, editRooms } from './live.ts';
export { filesOfEdit } from './privacy.ts';
export { editRoutes } from './routes.ts';
export { recordEditSaved } from './save.ts';
