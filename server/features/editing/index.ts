export { EditDocuments, freeLapsedSeats, openEdit, sweepEdits } from './edits/index.ts';
