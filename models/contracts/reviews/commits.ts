import { z } from 'zod';
import { blankable, type CallTable, Id, IdParams } from '../primitives.ts';

export const ReviewCommit = z.object({
  commit: z.string(),
  /** The name, as the depot's mail map has it. */
  author: z.string(),
  authorEmail: z.string(),
  message: z.string(),
});
export type ReviewCommit = z.infer<typeof ReviewCommit>;

export const CommitList = z.object({
  commits: z.array(ReviewCommit),
  /** The paths that a commit changes and a later one puts back, so that the diff lacks them. */
  undonePaths: z.array(z.string()),
});
export type CommitList = z.infer<typeof CommitList>;

export const commitCalls = {
  'GET /reviews/:id/commits': {
    summary: 'List the commits of a version, oldest first',
    params: IdParams,
    query: z.object({ version: blankable(Id) }),
    reply: CommitList,
  },
} satisfies CallTable;
