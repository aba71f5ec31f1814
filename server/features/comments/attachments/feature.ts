import { MINUTE } from '../../../../models/rules/durations.ts';
import { sweepUploads } from '../../../http/upload.ts';
import type { Feature } from '../../feature.ts';
import { eraseAttachments, sweepAttachments } from './commands.ts';
import { attachmentRoutes } from './routes.ts';

export const attachments = {
  owns: ['attachments'],
  routes: attachmentRoutes,
  tasks: { 'attachments.sweep': { run: sweepAttachments } },
  periodicJobs: [
    { everySeconds: 10 * MINUTE, run: sweepAttachments },
    { everySeconds: 10 * MINUTE, run: ({ app }) => sweepUploads(app.settings) },
  ],
  erase: eraseAttachments,
} satisfies Feature;
