export {
  attachTo,
  discardAttachments,
  discardHeld,
  holdForDraft,
  pathOf as attachmentPath,
  storeUpload,
  sweepAttachments,
} from './commands.ts';
