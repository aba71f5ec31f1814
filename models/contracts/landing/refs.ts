import { z } from 'zod';
import { blankable, type CallTable, Id } from '../primitives.ts';
import { DepotParams } from '../repositories/depots.ts';
import { ChangeSummary } from '../repositories/files.ts';

/** A branch or a tag, as a depot's home lists it. */
export const RefRow = z.object({
  name: z.string(),
  commit: z.string(),
  /** Null if the commit is on no branch, and so has no number. */
  last: ChangeSummary.nullable(),
  /** Against the default branch. Null for that branch itself, and for a tag. */
  divergence: z.object({ ahead: z.int(), behind: z.int() }).nullable(),
  /** The open reviews that were requested from it. */
  reviews: z.array(z.int()),
});
export type RefRow = z.infer<typeof RefRow>;

export const RefQuery = z.object({
  kind: z.enum(['branch', 'tag']),
  /** Words that its name must hold. */
  keywords: blankable(z.string().max(200)),
  /** The last name of the page before. */
  after: blankable(z.string()),
  max: blankable(Id),
});
export type RefQuery = z.infer<typeof RefQuery>;

/** `commit` is where the caller saw the branch. It stays if it has moved since. */
export const BranchDeletion = z.object({ branch: z.string().min(1), commit: z.string().min(1) });
export type BranchDeletion = z.infer<typeof BranchDeletion>;

export const refCalls = {
  'GET /depots/:name/refs': {
    summary: 'List branches by name, the default one first, or tags from the highest version down',
    internal: true,
    params: DepotParams,
    query: RefQuery,
    reply: z.object({ refs: z.array(RefRow) }),
  },
  'DELETE /depots/:name/branches': {
    summary: 'Delete a branch, as a push would',
    internal: true,
    params: DepotParams,
    query: BranchDeletion,
    /** What became of the reviews for it. */
    reply: z.object({ notes: z.array(z.string()) }),
  },
} satisfies CallTable;
