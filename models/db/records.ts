// The payloads of tasks and intents. Features add their own by declaration merging.

import type { SaveAction, Saved } from '../contracts/editing/edits.ts';
import type { FixChoice } from '../contracts/jobs/jobs.ts';
import type { Project } from '../contracts/people/projects.ts';
import type { Change } from '../contracts/repositories/changes.ts';
import type { Strategy } from '../contracts/repositories/strategies.ts';
import type { Review } from '../contracts/reviews/reviews.ts';
import type { NewVersion } from '../rules/reviews/reviews.ts';

/** The options for committing a review to its branch. */
export interface Landing {
  /** Left out, the review is squashed, or was pushed to its branch. */
  strategy?: Strategy;
  approves: boolean;
  fixes: FixChoice;
  /** Whether the review's changes are removed from the list of pending changes. */
  cleanup: boolean;
  /** The ids of the test runs that passed on the tree that lands. */
  passes?: number[];
}

/** What someone asked for when they committed a review. */
export interface CommitRequest {
  review: number;
  version: number;
  message: string;
  /** The message is the review's description, so later edits of that count. */
  followsDescription?: true;
  landing: Landing;
}

export interface TaskPayloads {
  /** `signIn` is encrypted. */
  'depot.import': { depot: string; source: string; signIn: string | null };
  'mirror.fetch': { depot: string };
  /** Acts on the review keywords in the descriptions of submitted changes. */
  'review.keywords': { changes: number[] };
  /** Looks for conflicts between a branch and its open reviews. */
  'branch.check': { depot: string; branch: string };
  /** Links the jobs that the descriptions of submitted changes name. */
  'jobs.fix': { changes: number[] };
  /** Makes existing work under a private project's paths private. `project` has no secrets. */
  'project.hold': { project: Project };
  /** `beneath` are the reviews of its stack that go first, from the bottom up. */
  'review.commit': CommitRequest & { beneath?: CommitRequest[] };
}

export type TaskType = keyof TaskPayloads;

/** A name in a depot that points at a commit. */
export type Pointer =
  | { kind: 'branch' | 'tag'; name: string }
  /** What `git notes` keeps. */
  | { kind: 'notes'; name: string }
  | { kind: 'version'; review: number; version: number }
  /** What a review would land as, for test runners to fetch. */
  | { kind: 'candidate'; review: number; number: number }
  /** The unsaved text of a review's edit, for the same purpose. */
  | { kind: 'trial'; review: number; number: number }
  | { kind: 'shelf'; change: number }
  /** Keeps a commit that no other ref reaches, such as a tag's earlier target. */
  | { kind: 'dropped'; commit: string }
  /**
   * Keeps the commits that a rewrite took off a branch, so that they are not taken for new work.
   */
  | { kind: 'formerHead'; branch: string; commit: string };

/** Null means that the pointer does not exist. */
export interface PointerMove {
  pointer: Pointer;
  from: string | null;
  to: string | null;
}

export interface BranchHead {
  branch: string;
  commit: string;
}

/** What a write to a depot records in MongoDB after its pointers have moved. */
export interface Outcomes {
  /** The commits that are reachable from `heads`, and not from `known`, have reached a branch. */
  submitted: { heads: BranchHead[]; known: string[]; imported?: true };
  shelved: { change: Change };
  reviewAdded: { review: Review };
  versionAdded: {
    review: number;
    version: NewVersion;
    description: string | null;
    /** The version's own change, if the shelved one also held the reviews below it in a stack. */
    narrowed: Change | null;
    /** Set if this version moves the review to another branch. */
    target?: Pick<Review, 'branch'>;
  };
  reviewCommitted: { review: number; version: Omit<NewVersion, 'change'> } & Landing;
  reviewStacked: { review: number } & Pick<Review, 'stack' | 'parent'>;
  reviewRemoved: { review: number; shelves: number[] };
  /** `edits` is how often each comment had been edited when its suggestion was taken. */
  suggestionsApplied: { comments: { id: number; edits: number }[]; version: number };
  /** A submitted commit has no change number yet. */
  editSaved: {
    edit: string;
    action: SaveAction;
    snapshot: string;
    commit: string;
    saved: Partial<Saved>;
  };
}

export type OutcomeKind = keyof Outcomes;
export type Outcome<Kinds extends OutcomeKind = OutcomeKind> = {
  [Kind in Kinds]: { kind: Kind; data: Outcomes[Kind] };
}[Kinds];
