export { freeLapsedSeats, sweepEdits } from './cleanup.ts';
export { openEdit } from './commands.ts';
export { EditDocuments } from './documents.ts';
