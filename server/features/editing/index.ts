export {
  EditDocuments,
  eraseEditsOf,
  filesOfEdit,
  freeLapsedSeats,
  openEdit,
  sweepEdits,
} from './edits/index.ts';
