import { z } from 'zod';
import { Comparison, ComparisonQuery } from './changes.ts';
import { DepotParams } from './depots.ts';
import { FileList, FileListQuery } from './diffs.ts';
import { JobNumbers } from './jobs.ts';
import {
  anyCaseOf,
  blankable,
  type CallTable,
  commaListOf,
  EmptyMap,
  Flag,
  forSwarm,
  Id,
  IdParams,
  integerFrom,
  listOf,
  Paging,
  Prose,
  Time,
} from './primitives.ts';
import { Names, Requirement, Reviewer, ReviewerGroups, ReviewersInput } from './principals.ts';
import { Affected, AffectedMap } from './projects.ts';
import { Blocker, Drift, ParentStatus, Turn } from './readiness.ts';
import { Deployment, TestRun, TestRunView, TestStatus } from './test-runs.ts';

export const ReviewState = z.enum([
  'needsReview',
  'needsRevision',
  'approved',
  'rejected',
  'archived',
]);
export type ReviewState = z.infer<typeof ReviewState>;

export const Transition = z.enum([...ReviewState.options, 'approved:commit']);
export type Transition = z.infer<typeof Transition>;

export const ReviewTab = z.enum(['opened', 'closed']);
export type ReviewTab = z.infer<typeof ReviewTab>;

export const VoteChoice = z.enum(['up', 'down', 'clear']);
export type VoteChoice = z.infer<typeof VoteChoice>;

export const Vote = z.object({ value: z.literal([1, -1]), version: z.int() });
export type Vote = z.infer<typeof Vote>;

/** The author, or a user or group that reviews. */
export const Participant = Reviewer.extend({
  vote: Vote.nullable(),
  notificationsDisabled: z.boolean(),
});
export type Participant = z.infer<typeof Participant>;

export const Complexity = z.object({
  files_modified: z.int(),
  lines_added: z.int(),
  lines_edited: z.int(),
  lines_deleted: z.int(),
});
export type Complexity = z.infer<typeof Complexity>;

export const AddMode = z.enum(['replace', 'append']);
export type AddMode = z.infer<typeof AddMode>;

/** Version n of a review is `versions[n - 1]`. */
export const Version = z.object({
  change: z.int(),
  user: z.string(),
  time: Time,
  pending: z.boolean(),
  commit: z.string(),
  base: z.string().nullable(),
  /** Sums up the names, kinds and content of its files. */
  digest: z.string(),
  /** It is the version before on another base, with nothing else changed. */
  rebased: z.boolean(),
  /** 1 if its files differ from those of the version before, other than by a clean rebase. */
  difference: z.literal([0, 1]),
  complexity: Complexity,
  addChangeMode: AddMode,
  /** The change that someone shelved or submitted by itself, and this version was made from. */
  source: z.int().nullable(),
});
export type Version = z.infer<typeof Version>;

export const CommitStatus = z.object({
  status: z.enum(['Committing', 'Committed', 'Failed']),
  committer: z.string(),
  start: Time,
  end: Time.optional(),
  change: z.int().optional(),
  error: z.string().optional(),
});
export type CommitStatus = z.infer<typeof CommitStatus>;

/** A review's place among those that were pushed as a stack. The lowest is committed first. */
const StackPlace = z.object({ id: z.string(), position: z.int() });

export const Review = z.object({
  id: z.int(),
  depot: z.string(),
  branch: z.string(),
  /** What it was requested from, if not from a push. Pushes to such a branch become versions. */
  source: z.object({ kind: z.enum(['branch', 'tag']), name: z.string() }).nullable(),
  author: z.string(),
  description: z.string(),
  state: ReviewState,
  /** Its head version is not on the branch yet. */
  pending: z.boolean(),
  /** A draft calls nobody, and cannot be approved. */
  draft: z.boolean(),
  versions: z.array(Version),
  projects: z.array(Affected),
  participants: z.array(Participant),
  /** Those of moderators, where each moderated branch needs its own. */
  approvals: z.array(z.object({ user: z.string(), version: z.int() })),
  turns: z.array(Turn),
  stack: StackPlace.nullable(),
  /** The review that it is built on. */
  parent: z.object({ id: z.int(), status: ParentStatus }).nullable(),
  drift: Drift.nullable(),
  /** When `drift` was last worked out, and for which head. It sorts by its first field. */
  checked: z.object({ time: Time, head: z.string() }).nullable(),
  /** Those of the head version. */
  testRuns: z.array(TestRun),
  /** A run has failed, of this version or an earlier one, and they have not all passed since. */
  testsFailing: z.boolean(),
  deployment: Deployment.nullable(),
  /** Who has asked for the head version to be committed as soon as it can be. */
  commitWhenReady: z.string().nullable(),
  commitStatus: CommitStatus.nullable(),
  comments: z.object({ open: z.int(), archived: z.int(), openTasks: z.int() }),
  created: Time,
  updated: Time,
  /** Grows with every save, so that of two copies the newer can be told. */
  revision: z.int(),
});
export type Review = z.infer<typeof Review>;

export const VoteView = Vote.extend({ isStale: z.boolean() });
export type VoteView = z.infer<typeof VoteView>;

export const Transitions = z.partialRecord(Transition, z.string());
export type Transitions = z.infer<typeof Transitions>;

export const ParticipantData = z.object({
  vote: VoteView.optional(),
  required: Requirement.optional(),
  /** A retained reviewer cannot leave, or be required less than this. `'0'` is optional. */
  minimumRequired: z.union([z.literal(true), z.enum(['0', '1'])]).optional(),
  notificationsDisabled: z.boolean().optional(),
});
export type ParticipantData = z.infer<typeof ParticipantData>;

/** A review as lists give it. */
export const ReviewSummary = Review.omit({
  versions: true,
  parent: true,
  checked: true,
  testRuns: true,
  testsFailing: true,
  deployment: true,
}).extend({
  type: z.literal('default'),
  stateLabel: z.string(),
  changes: z.array(z.int()),
  commits: z.array(z.int()),
  participants: z.array(z.string()),
  participantsData: z.record(z.string(), z.union([EmptyMap, ParticipantData])),
  hasReviewer: z.literal([0, 1]),
  /** Who has a vote that still counts. */
  upVotes: z.array(z.string()),
  downVotes: z.array(z.string()),
  commitStatus: z.union([EmptyMap, CommitStatus]),
  /** Open, then archived. */
  comments: z.tuple([z.int(), z.int()]),
  complexity: Complexity,
  /** The versions that each moderator approved. */
  approvals: z.record(z.string(), z.array(z.int())).nullable(),
  projects: AffectedMap,
  /** The author's. */
  groups: z.array(z.string()),
  testStatus: TestStatus.nullable(),
  /** The link of the run that matters most, and when each run began and ended. */
  testDetails: z.union([
    EmptyMap,
    z.object({ url: z.string().optional(), startTimes: z.array(Time), endTimes: z.array(Time) }),
  ]),
  deployStatus: z.string().nullable(),
  deployDetails: z.union([EmptyMap, Deployment.shape.details]),
});
export type ReviewSummary = z.infer<typeof ReviewSummary>;

export const ReviewView = ReviewSummary.extend({
  versions: z.array(Version.extend({ rev: z.int(), testRuns: forSwarm(z.array(z.int())) })),
  'description-markdown': forSwarm(z.string()),
  /** The moves open to the viewer, with their labels. */
  transitions: z.union([EmptyMap, Transitions]),
  blockers: z.array(Blocker),
  testRuns: z.array(TestRunView),
  /** It touches a private project, but more people see it, through a public one. */
  exposesPrivate: z.boolean(),
  canEditReviewers: z.boolean(),
  canEditAuthor: z.boolean(),
  canObliterate: z.boolean(),
  /** Whether the viewer may have it committed when it is ready. */
  canSchedule: z.boolean(),
  /** Whether the viewer may add a change to it. */
  changeModify: z.boolean(),
});
export type ReviewView = z.infer<typeof ReviewView>;

/** A state, or one half of the approved reviews: those that are not committed yet, or are. */
export const StateFilter = z.enum([
  ...ReviewState.options,
  'approved:isPending',
  'approved:notPending',
]);
export type StateFilter = z.infer<typeof StateFilter>;

export const KeywordField = z.enum([
  'id',
  'changes',
  'author',
  'participants',
  'description',
  'projects',
  'groups',
  'state',
  'testStatus',
  'pending',
  'hasReviewer',
  'updated',
]);
export type KeywordField = z.infer<typeof KeywordField>;

export const ReviewOrder = z.enum(['created', 'updated']);
export type ReviewOrder = z.infer<typeof ReviewOrder>;

const AnyOf = blankable(listOf(z.string()));

/** A review must meet every criterion that is given, and any one value of a list. */
export const ReviewCriteria = z.object({
  tab: blankable(ReviewTab),
  state: blankable(listOf(anyCaseOf(StateFilter.options))),
  author: AnyOf,
  /** Takes part in it without being its author. */
  participants: AnyOf,
  authorparticipants: AnyOf,
  /** Each is `<project>` or `<project>:<branch>`. */
  project: AnyOf,
  depot: blankable(z.string()),
  branch: blankable(z.string()),
  /** The caller's own vote. `none` is for a review that they take part in. */
  hasVoted: blankable(anyCaseOf(['up', 'down', 'none'])),
  keywords: blankable(z.string().max(200)),
  keywordsFields: blankable(listOf(anyCaseOf(KeywordField.options))),
});
export type ReviewCriteria = z.infer<typeof ReviewCriteria>;

export const Day = z.iso.date('Must be a date such as 2026-01-31.');

export const ReviewFilter = Paging.extend(ReviewCriteria.shape).extend({
  ids: blankable(commaListOf(Id)),
  /** Only reviews that hold one of these changes. */
  change: blankable(commaListOf(Id)),
  hasReviewers: blankable(Flag),
  /** Only reviews whose tests have all passed or, if false, have ended with a failure. */
  passesTests: blankable(Flag),
  /** Only reviews last updated before this day began, in UTC. */
  notUpdatedSince: blankable(Day),
  /** Only reviews that the caller has commented on. */
  myComments: blankable(Flag),
  resultOrder: blankable(anyCaseOf(ReviewOrder.options)),
  /** With `after`, in the updated order: the `lastSorted` of the page before. */
  afterSorted: blankable(integerFrom(0)),
  /** Only reviews updated in the 24 hours before this time. */
  afterUpdated: blankable(integerFrom(0)),
  /** Lets `totalCount` stop here, where it would have to be counted review by review. */
  maxCount: blankable(integerFrom(0)),
});
export type ReviewFilter = z.infer<typeof ReviewFilter>;

export const NewReview = z.object({
  change: Id,
  description: blankable(Prose),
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
  description: blankable(Prose),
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
  text: blankable(Prose),
  /** The version that the caller saw. The move is refused if there is a newer one. */
  version: blankable(Id),
  /** The jobs that a commit fixes. Left out, they are those of the review. */
  jobs: JobNumbers.optional(),
  /** The status that those get: `closed` unless given, and `same` for the one they have. */
  fixStatus: blankable(z.string()),
  /** Whether a commit takes the review's changes off the list of pending ones. */
  cleanup: blankable(Flag),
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
  reply: z.object({ state: ReviewState, stateLabel: z.string() }),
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
  'GET /reviews/:id': { summary: 'Get a review', params: IdParams, reply: OneReview },
  'GET /reviews/:id/files': {
    summary: 'List the files that differ between two versions',
    params: IdParams,
    query: VersionRange,
    reply: FileList,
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
