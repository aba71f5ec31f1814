import { z } from 'zod';
import { AttachmentIds } from '../attached-files.ts';
import { JobNumbers } from '../jobs/jobs.ts';
import { Names, ReviewerGroups, ReviewersInput } from '../people/principals.ts';
import {
  anyCaseOf,
  blankable,
  type CallTable,
  commaListOf,
  EmptyMap,
  Flag,
  Id,
  IdParams,
  integerFrom,
  MultilineText,
  Time,
} from '../primitives.ts';
import { BypassReason } from '../repositories/branch-rules.ts';
import { Comparison, ComparisonQuery } from '../repositories/changes.ts';
import { DepotParams } from '../repositories/depots.ts';
import { FileList, FileListQuery } from '../repositories/diffs.ts';
import { Strategy } from '../repositories/strategies.ts';
import { ReviewFilter } from './review-filters.ts';
import {
  ReviewState,
  ReviewSummary,
  ReviewView,
  Transition,
  VoteChoice,
  VoteView,
} from './reviews.ts';

export const NewReview = z.object({
  change: Id,
  description: blankable(MultilineText),
  reviewers: ReviewersInput.optional(),
  requiredReviewers: Names.optional(),
  reviewerGroups: ReviewerGroups.optional(),
  draft: blankable(Flag),
});
export type NewReview = z.infer<typeof NewReview>;

/** Asks to review what the branch or tag `head` would bring to the branch `base`. */
export const NewBranchReview = z.object({
  base: z.string().min(1),
  head: z.string().min(1),
  description: blankable(MultilineText),
  /** Adds the description template of `base`, if it has one. */
  template: blankable(Flag),
});
export type NewBranchReview = z.infer<typeof NewBranchReview>;

export const VoteInput = z.object({
  vote: anyCaseOf(VoteChoice.options),
  /** The version that the voter saw. The vote is refused if there is a newer one. */
  version: blankable(Id),
});
export type VoteInput = z.infer<typeof VoteInput>;

export const TransitionInput = z.object({
  transition: anyCaseOf([...Transition.options, 'committed']),
  /** Becomes a comment or, for a commit, the commit message. */
  text: blankable(MultilineText),
  /** The uploads that go with the comment. */
  attachments: AttachmentIds.optional(),
  /** The version that the caller saw. The move is refused if there is a newer one. */
  version: blankable(Id),
  /** The jobs that a commit fixes. Left out, they are those of the review. */
  jobs: JobNumbers.optional(),
  /** The status that those get: `closed` unless given, and `same` for the one they have. */
  fixStatus: blankable(z.string()),
  /** Whether a commit takes the review's changes off the list of pending ones. */
  cleanup: blankable(Flag),
  /** How to commit. Left out, it is the review's `strategy`. */
  strategy: blankable(Strategy),
  /** Why a commit goes past the branch's rules. */
  bypass: blankable(BypassReason),
});
export type TransitionInput = z.infer<typeof TransitionInput>;

export const VersionRange = FileListQuery.extend({
  /** 0 is the base of `to`, and -1 the head of the branch. */
  from: blankable(integerFrom(-1)),
  to: blankable(Id),
});
export type VersionRange = z.infer<typeof VersionRange>;

export const OneReview = z.object({ reviews: z.array(ReviewView) });

const transitionCall = {
  summary: 'Move a review to another state, or commit it',
  params: IdParams,
  body: TransitionInput,
  reply: z.object({
    state: ReviewState,
    stateLabel: z.string(),
    /** The commit waits for tests, in its branch's queue. */
    queued: z.literal(true).optional(),
  }),
};

export const reviewCalls = {
  'GET /reviews': {
    summary: 'List reviews, newest first',
    query: ReviewFilter,
    reply: z.object({
      reviews: z.array(ReviewSummary),
      totalCount: z.int(),
      /** Counting stopped at `maxCount` or before, so there may be more. */
      countCapped: z.literal(true).optional(),
      lastSeen: z.int().nullable(),
      /** In the updated order: when the last review of the page was updated. */
      lastSorted: Time.optional(),
      /** If it was asked with: what to ask with for the day before. */
      afterUpdated: Time.optional(),
    }),
  },
  'POST /reviews': { summary: 'Request a review of a change', body: NewReview, reply: OneReview },
  'GET /depots/:name/compare': {
    summary: 'Compare two branches or tags',
    params: DepotParams,
    query: ComparisonQuery,
    /** `review` is the open review of just this comparison. */
    reply: Comparison.extend({ review: z.int().nullable() }),
  },
  'POST /depots/:name/reviews': {
    summary: 'Request a review of a branch, whose later pushes become its versions, or of a tag',
    params: DepotParams,
    body: NewBranchReview,
    reply: OneReview,
  },
  'GET /depots/:name/template': {
    summary: "Get a branch's template for descriptions",
    internal: true,
    params: DepotParams,
    query: z.object({ branch: z.string() }),
    reply: z.object({ text: z.string().nullable() }),
  },
  'GET /reviews/:id': { summary: 'Get a review', params: IdParams, reply: OneReview },
  'GET /reviews/:id/files': {
    summary: 'List the files that differ between two versions',
    params: IdParams,
    query: VersionRange,
    reply: FileList,
  },
  'GET /reviews/:id/requirements': {
    summary: 'List what a review needs before its commit, met or not',
    params: IdParams,
    reply: ReviewView.pick({ requirements: true }),
  },
  'POST /reviews/:id/vote': {
    summary: 'Vote on a review',
    params: IdParams,
    body: VoteInput,
    reply: z.object({ vote: z.union([EmptyMap, VoteView]) }),
  },
  'GET /reviews/:id/transitions': {
    summary: 'List the moves open to you, or those that would be if some users voted up',
    params: IdParams,
    query: z.object({ upVoters: blankable(commaListOf(z.string())) }),
    reply: ReviewView.pick({ transitions: true }),
  },
  'POST /reviews/:id/transitions': transitionCall,
  'POST /reviews/:id/transition': transitionCall,
} satisfies CallTable;
