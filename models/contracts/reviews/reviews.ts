import { z } from 'zod';
import { Attachment } from '../attached-files.ts';
import {
  Deployment,
  DeploymentView,
  TestRun,
  TestRunView,
  TestStatus,
} from '../automation/test-runs.ts';
import { Requirement, Reviewer } from '../people/principals.ts';
import { Affected, AffectedMap } from '../people/projects.ts';
import { EmptyMap, forSwarm, Time } from '../primitives.ts';
import { Strategy } from '../repositories/strategies.ts';
import {
  Awaited,
  CalledOff,
  Condition,
  MergeConflicts,
  ParentStatus,
  ReviewRequirement,
  Turn,
} from './readiness.ts';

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
  /** Others who typed it in the editor, or whose suggestions it applies. */
  writers: z.array(z.string()).optional(),
  time: Time,
  pending: z.boolean(),
  commit: z.string(),
  base: z.string().nullable(),
  /** `base` is a commit that Waggle merged from several merge bases, and no clone has. */
  hasMergedBase: z.literal(true).optional(),
  /** Its change was written elsewhere. */
  imported: z.literal(true).optional(),
  /** How many commits lie above `base`. Old versions lack it. */
  commitCount: z.int().optional(),
  /** A hash of the names, kinds and content of its files. */
  digest: z.string(),
  /** It is the version before on another base, with nothing else changed. */
  rebased: z.boolean(),
  /** The tips of the other branches that it merges, which a squash keeps. Only if it has a merge. */
  mergedParents: z.array(z.string()).optional(),
  /** It has the sum of the version before, but would put other commits in its branch's history. */
  commitsChanged: z.literal(true).optional(),
  /** 1 with `commitsChanged`, or if its files differ from the last version's but for a clean rebase. */
  difference: z.literal([0, 1]),
  complexity: Complexity,
  addChangeMode: AddMode,
  /** How it was made. `stack` is a push of one review for each commit, and `app` the editor or a suggestion. */
  via: z.enum(['push', 'stack', 'app', 'update', 'retarget', 'commit']),
  /** The previous target branch, if this version changed it. */
  formerBranch: z.string().optional(),
  /** A hash of the description that its commit messages give, if the review could take that. */
  messageDigest: z.string().optional(),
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
  /** The page of the test run that failed it. */
  url: z.string().optional(),
  /** It is in its branch's commit queue. `commitWhenReady` is set for as long as it is. */
  queued: z.literal(true).optional(),
  /** Why its committer went past the branch's rules. */
  bypass: z.string().optional(),
});
export type CommitStatus = z.infer<typeof CommitStatus>;

/** A review's place among those that were pushed as a stack. The lowest is committed first. */
const StackPlace = z.object({ id: z.string(), position: z.int() });

/** `count` of the files that a review changes have these CODEOWNERS. `path` is the first. */
export const OwnedFiles = z.object({
  /** Principals. None if the owners have no account here, or could not be worked out. */
  owners: z.array(z.string()),
  path: z.string(),
  count: z.int(),
});
export type OwnedFiles = z.infer<typeof OwnedFiles>;

export const Review = z.object({
  id: z.int(),
  depot: z.string(),
  branch: z.string(),
  /** What it was requested from, if not from a push. Pushes to such a branch become versions. */
  source: z.object({ kind: z.enum(['branch', 'tag']), name: z.string() }).nullable(),
  author: z.string(),
  description: z.string(),
  /** The files of its description. They are kept out of its text, which becomes a commit message. */
  attachments: z.array(Attachment).optional(),
  state: ReviewState,
  /** Its head version is not on the branch yet. */
  pending: z.boolean(),
  /** A draft notifies nobody, and cannot be approved. */
  draft: z.boolean(),
  labels: z.array(z.string()).optional(),
  /** The files that its latest version changes. Where there are too many, folders stand for some. */
  paths: z.array(z.string()).optional(),
  versions: z.array(Version),
  projects: z.array(Affected),
  /** Further projects that its merge would change. Their rules bind it, but not their privacy. */
  mergeProjects: z.array(Affected).optional(),
  /** Worked out only under a branch rule that asks for owners. */
  ownedFiles: z.array(OwnedFiles).optional(),
  participants: z.array(Participant),
  /** The participants who joined by their own act, and whom nobody has asked by name. */
  volunteers: z.array(z.string()).optional(),
  /** The groups that one member has been assigned for. */
  assignedGroups: z.array(z.string()).optional(),
  /** Who has taken a leaver's place in its groups and projects, for this review alone. */
  successors: z.array(z.object({ from: z.string(), to: z.string() })).optional(),
  /** Whom its requirements waited for when it was last saved. */
  awaited: z.array(Awaited).optional(),
  approvals: z.array(z.object({ user: z.string(), version: z.int() })),
  /** The down votes that block it, kept in case their voters are removed or made optional. */
  objections: z
    .array(z.object({ user: z.string(), version: z.int(), byRule: z.literal(true).optional() }))
    .optional(),
  /** The last version of someone else's making that its author has accepted. */
  accepted: z.object({ user: z.string(), version: z.int() }).optional(),
  turns: z.array(Turn),
  stack: StackPlace.nullable(),
  /** The review that it is built on. */
  parent: z.object({ id: z.int(), status: ParentStatus }).nullable(),
  drift: MergeConflicts.nullable(),
  /** When `drift` was last worked out, and for which head. It sorts by its first field. */
  checked: z.object({ time: Time, head: z.string() }).nullable(),
  /** Those of the head version. */
  testRuns: z.array(TestRun),
  /** The runs that made the head version leave the commit queue, until it is committed again. */
  queueFailures: z.array(TestRun).optional(),
  /** A run has failed, of this version or an earlier one, and they have not all passed since. */
  testsFailing: z.boolean(),
  /** One for each project that deploys the head version. */
  deployment: z.array(Deployment).nullable(),
  /** Who has asked for the head version to be committed as soon as it can be. */
  commitWhenReady: z.string().nullable(),
  commitCalledOff: CalledOff.nullable().optional(),
  commitStatus: CommitStatus.nullable(),
  comments: z.object({
    open: z.int(),
    archived: z.int(),
    openTasks: z.int(),
    /** The threads that are neither archived nor verified tasks. */
    unresolved: z.int(),
  }),
  created: Time,
  updated: Time,
  /** Grows with every save, so that the newer of two copies can be recognised. */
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
  queueFailures: true,
  testsFailing: true,
  deployment: true,
  mergeProjects: true,
  ownedFiles: true,
  assignedGroups: true,
  accepted: true,
  successors: true,
  awaited: true,
  commitCalledOff: true,
}).extend({
  type: z.literal('default'),
  stateLabel: z.string(),
  labels: z.array(z.string()),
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
  /** The threads that wait for someone to resolve them. */
  unresolvedThreads: z.int(),
  /** A private project holds it. */
  isPrivate: z.literal(true).optional(),
  complexity: Complexity,
  /** The versions that each moderator approved. */
  approvals: z.record(z.string(), z.array(z.int())).nullable(),
  projects: AffectedMap,
  /** The author's groups. */
  groups: z.array(z.string()),
  testStatus: TestStatus.nullable(),
  /** The link of the run that matters most, and when each run began and ended. */
  testDetails: z.union([
    EmptyMap,
    z.object({ url: z.string().optional(), startTimes: z.array(Time), endTimes: z.array(Time) }),
  ]),
  /** Of the deployment that matters most: one that failed, or else one that is under way. */
  deployStatus: z.string().nullable(),
  deployDetails: z.union([EmptyMap, Deployment.shape.details]),
});
export type ReviewSummary = z.infer<typeof ReviewSummary>;

/** The state in which each verdict would leave a review. */
const VerdictOutcomes = z.object({
  approve: ReviewState,
  requestChanges: ReviewState,
  /** How many approvals it would still lack after Approve. */
  missingApprovals: z.int(),
});
export type VerdictOutcomes = z.infer<typeof VerdictOutcomes>;

export const ReviewView = ReviewSummary.extend({
  versions: z.array(Version.extend({ rev: z.int(), testRuns: forSwarm(z.array(z.int())) })),
  'description-markdown': forSwarm(z.string()),
  /** The moves open to the viewer, with their labels. */
  transitions: z.union([EmptyMap, Transitions]),
  /** Null for its author and for a visitor. */
  verdicts: VerdictOutcomes.nullable(),
  requirements: z.array(ReviewRequirement),
  /** The conditions of the requirements that are not met. */
  blockers: z.array(Condition),
  commitCalledOff: CalledOff.nullable(),
  /** How it is committed, unless the committer chooses another way. */
  strategy: Strategy,
  testRuns: z.array(TestRunView),
  deployments: z.array(DeploymentView),
  /** The projects that keep it private. The name is null for one that the viewer may not know of. */
  privateTo: z.array(
    z.object({ id: z.string().nullable(), name: z.string().nullable(), canRelease: z.boolean() }),
  ),
  /** It touches a private project, which has released it. */
  exposesPrivate: z.boolean(),
  canEditReviewers: z.boolean(),
  canEditAuthor: z.boolean(),
  canObliterate: z.boolean(),
  /** Whether the viewer may have it committed when it is ready. */
  canSchedule: z.boolean(),
  /** Whether the viewer could commit it now by going past its branch's rules. */
  canBypass: z.boolean(),
  /** Whether the viewer may give it a version, as by updating it onto its branch. */
  canUpdate: z.boolean(),
  /** Whether the viewer may add a change to it. */
  changeModify: z.boolean(),
});
export type ReviewView = z.infer<typeof ReviewView>;
