import { z } from 'zod';
import { Attachment } from '../attached-files.ts';
import { blankable, type CallTable, IdParams } from '../primitives.ts';

/** A multipart form. `name` replaces the file's own. */
export const NewAttachment = z.object({ file: z.file(), name: blankable(z.string()) });
export type NewAttachment = z.infer<typeof NewAttachment>;

export const attachmentCalls = {
  'POST /attachments': {
    summary: "Upload a file, whose id then goes into a comment's `attachments`",
    body: NewAttachment,
    reply: z.object({ attachments: z.array(Attachment) }),
  },
  'GET /attachments/:id/contents': {
    summary: 'Download an attachment',
    params: IdParams,
    reply: z.file(),
  },
} satisfies CallTable;
