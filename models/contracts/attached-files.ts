// Comments and descriptions both carry attachments.
import { z } from 'zod';
import { Id, listOf } from './primitives.ts';

export const Attachment = z.object({ id: z.int(), name: z.string(), size: z.int() });
export type Attachment = z.infer<typeof Attachment>;

const MAX_ATTACHMENTS = 100;

/** A form says "none" with an empty field. */
export const AttachmentIds = z.preprocess(
  (value) => (value === '' || value === null ? [] : value),
  listOf(Id).refine((ids) => ids.length <= MAX_ATTACHMENTS, `At most ${MAX_ATTACHMENTS} fit.`),
);
