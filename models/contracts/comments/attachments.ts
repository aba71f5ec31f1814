import { z } from 'zod';
import { blankable, type CallTable, Id, IdParams, listOf } from '../primitives.ts';

export const Attachment = z.object({ id: z.int(), name: z.string(), size: z.int() });
export type Attachment = z.infer<typeof Attachment>;

const MAX_ATTACHMENTS = 100;

/** A form says "none" with an empty field. */
export const AttachmentIds = z.preprocess(
  (value) => (value === '' || value === null ? [] : value),
  listOf(Id).refine((ids) => ids.length <= MAX_ATTACHMENTS, `At most ${MAX_ATTACHMENTS} fit.`),
);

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
