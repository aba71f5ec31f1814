import { z } from 'zod';
import { TestStatus } from '../automation/test-runs.ts';
import { MAX_COPIES } from '../constants.ts';
import { blankable, type CallTable, event, Id, IdParams } from '../primitives.ts';
import { MergeConflicts } from './readiness.ts';
import { OneReview } from './review-calls.ts';
import { Review } from './reviews.ts';

/** A review as the chain of its stack shows it. */
export const StackEntry = Review.pick({ id: true, state: true, pending: true, draft: true }).extend(
  {
    title: z.string(),
    position: z.int(),
    testStatus: TestStatus.nullable(),
  },
);
export type StackEntry = z.infer<typeof StackEntry>;

declare module '../rooms.ts' {
  interface Snapshots {
    /** Those of its reviews that the viewer may see, from the bottom up. */
    stack: { reviews: StackEntry[] };
  }
}

export const reworkEvents = [
  /** Unlike `changes.submitted`, it also tells of a move to commits that have numbers already. */
  event('branches.moved', { depot: z.string(), branches: z.array(z.string()) }),
] as const;

export const reworkLiveEvents = [
  /** `review` is null once it has left the stack. */
  event('stack.updated', { id: z.int(), review: StackEntry.nullable() }),
] as const;

export const SuggestedReviewer = z.object({
  /** A user or a group. */
  id: z.string(),
  /** How many of the review's files CODEOWNERS gives them. */
  files: z.int(),
  /** How many of the lines that the review touches they changed last. */
  lines: z.int(),
});
export type SuggestedReviewer = z.infer<typeof SuggestedReviewer>;

const Branch = z.string().trim().min(1, 'Choose a branch.');

const revert = {
  params: IdParams,
  /** The branch that it was committed to, unless given. */
  body: z.object({ branch: blankable(Branch) }),
  reply: OneReview,
};
const cherryPick = { params: IdParams, body: z.object({ branch: Branch }), reply: OneReview };

export const CopyAct = z.enum(['revert', 'cherry-pick']);
export type CopyAct = z.infer<typeof CopyAct>;

/** What became of one branch: a review, a conflict or a refusal. */
export const CopyResult = z.object({
  branch: z.string(),
  review: z.int().nullable(),
  conflicts: MergeConflicts.nullable(),
  refusal: z.string().nullable(),
});
export type CopyResult = z.infer<typeof CopyResult>;

const copies = {
  summary: 'Revert or cherry-pick on several branches, with a review for each',
  internal: true,
  params: IdParams,
  body: z.object({
    act: CopyAct,
    branches: z
      .array(Branch)
      .min(1, 'Choose a branch.')
      .max(MAX_COPIES, `Choose at most ${MAX_COPIES} branches.`),
  }),
  reply: z.object({ copies: z.array(CopyResult) }),
} as const;

export const reworkCalls = {
  'POST /changes/:id/copies': copies,
  'POST /reviews/:id/copies': copies,
  'POST /reviews/:id/rebase': {
    summary: 'Update a review onto its branch, or onto the open review that it builds on',
    params: IdParams,
    /** The version that the caller saw. The update is refused if there is a newer one. */
    body: z.object({ version: blankable(Id) }),
    reply: OneReview,
  },
  'PUT /reviews/:id/branch': {
    summary: 'Change the branch that a review, and those built on it, will be committed to',
    internal: true,
    params: IdParams,
    body: z.object({ branch: Branch }),
    reply: OneReview,
  },
  'POST /changes/:id/revert': { summary: 'Start a review that undoes a change', ...revert },
  'POST /reviews/:id/revert': { summary: 'Start a review that undoes a committed one', ...revert },
  'POST /changes/:id/cherry-pick': {
    summary: 'Start a review that repeats a change on another branch',
    ...cherryPick,
  },
  'POST /reviews/:id/cherry-pick': {
    summary: 'Start a review that repeats a committed one on another branch',
    ...cherryPick,
  },
  'GET /reviews/:id/suggested-reviewers': {
    summary: 'Suggest reviewers, from CODEOWNERS and from who last changed the lines',
    params: IdParams,
    reply: z.object({ reviewers: z.array(SuggestedReviewer) }),
  },
} satisfies CallTable;
