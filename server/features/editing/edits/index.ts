export { awaitTyping } from './await-typing.ts';
export { freeLapsedSeats, sweepEdits } from './cleanup.ts';
export { joinReviewEdit, openEdit } from './commands.ts';
export { EditDocuments } from './documents.ts';
export { holdEdit, loadEdit, loadWritableEdit } from './store.ts';
export { visitEdit } from './typing.ts';
export { commitUnsaved } from './unsaved.ts';
