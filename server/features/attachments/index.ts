export { attachTo, discardAttachments, storeUpload, sweepAttachments } from './commands.ts';
export { attachmentRoutes } from './routes.ts';
