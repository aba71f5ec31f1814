export {
  attachTo,
  discardAttachments,
  holdForDraft,
  storeUpload,
  sweepAttachments,
} from './commands.ts';
export { attachmentRoutes } from './routes.ts';
