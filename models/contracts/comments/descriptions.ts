import { z } from 'zod';
import { AttachmentIds } from '../attached-files.ts';
import { type CallTable, IdParams } from '../primitives.ts';
import { DescriptionEdit } from '../reviews/review-management.ts';
import { ReviewView } from '../reviews/reviews.ts';

/** Left out, the attachments stay as they are. */
export const DescriptionWithFiles = DescriptionEdit.extend({
  attachments: AttachmentIds.optional(),
});
export type DescriptionWithFiles = z.infer<typeof DescriptionWithFiles>;

export const descriptionCalls = {
  'POST /reviews/:id/describe': {
    summary: "Change a review's description together with its attachments",
    internal: true,
    params: IdParams,
    body: DescriptionWithFiles,
    reply: z.object({ reviews: z.array(ReviewView) }),
  },
} satisfies CallTable;
