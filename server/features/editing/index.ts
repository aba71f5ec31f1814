export { addMessage } from './chat/index.ts';
export {
  awaitTyping,
  commitUnsaved,
  EditDocuments,
  freeLapsedSeats,
  holdEdit,
  joinReviewEdit,
  loadEdit,
  loadWritableEdit,
  openEdit,
  sweepEdits,
  visitEdit,
} from './edits/index.ts';
