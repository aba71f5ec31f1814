import { z } from 'zod';
import {
  blankable,
  type CallTable,
  Id,
  IdParams,
  idsToApply,
  integerFrom,
  listOf,
} from '../primitives.ts';
import { CommentView } from './comments.ts';

export const SuggestionBatch = z
  .object({
    comments: idsToApply('comment'),
    /** Each comment's `edits` when the caller read it, so that nothing unseen is applied. */
    edits: blankable(listOf(integerFrom(0))),
  })
  .refine(({ comments, edits }) => !edits || edits.length === comments.length, {
    path: ['edits'],
    error: 'Give one for each comment.',
  });
export type SuggestionBatch = z.infer<typeof SuggestionBatch>;

export const suggestionCalls = {
  'POST /reviews/:id/suggestions/apply': {
    summary: "Apply comments' suggestions to your review as one new version, all or none",
    params: IdParams,
    body: SuggestionBatch,
    reply: z.object({ version: z.int(), comments: z.array(CommentView) }),
  },
  'GET /reviews/:id/comments/:comment/suggestion': {
    summary: 'Tell whether a later version has undone an applied suggestion',
    params: IdParams.extend({ comment: Id }),
    reply: z.object({ dropped: z.boolean() }),
  },
} satisfies CallTable;
