import type { TestStatus } from '../../../../models/contracts/automation/test-runs.ts';
import type { Workflow } from '../../../../models/contracts/automation/workflows.ts';
import type { Comment } from '../../../../models/contracts/comments/comments.ts';
import type { CommentCause } from '../../../../models/contracts/events.ts';
import type { Activity, ActivityAction } from '../../../../models/contracts/feeds/activity.ts';
import type { Job } from '../../../../models/contracts/jobs/jobs.ts';
import type { Affected, Project } from '../../../../models/contracts/people/projects.ts';
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { CalledOff } from '../../../../models/contracts/reviews/readiness.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import type {
  Review,
  ReviewState,
  VoteChoice,
} from '../../../../models/contracts/reviews/reviews.ts';
import { hashOfComment } from '../../../../models/rules/comments/comments.ts';
import { descriptionOf, jobId } from '../../../../models/rules/jobs/jobs.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { parseTopic } from '../../../../models/rules/rooms.ts';

/** An activity item without the parts that every item gets in the same way. */
export type ActivityContent = Omit<Activity, 'id' | 'user' | 'streams' | 'time'>;

const VOTE_ACTIONS: Record<VoteChoice, ActivityAction> = {
  up: 'voted up',
  down: 'voted down',
  clear: 'cleared their vote on',
};

const STATE_ACTIONS: Record<ReviewState, ActivityAction> = {
  needsReview: 'requested further review of',
  needsRevision: 'requested revisions to',
  approved: 'approved',
  rejected: 'rejected',
  archived: 'archived',
};

const REVIEW_ACTIONS: Partial<Record<ReviewCause['kind'], ActivityAction>> = {
  versionAdded: 'updated files in',
  authorChanged: 'changed author of',
  joined: 'joined',
  left: 'left',
  madeRequired: 'made their vote required on',
  madeOptional: 'made their vote optional on',
  muted: 'disabled notifications on',
  unmuted: 're-enabled notifications on',
  drafted: 'drafted',
  readied: 'requested',
  autoApproved: 'automatically approved',
};

const TEST_ACTIONS: Record<TestStatus, ActivityAction> = {
  running: 'running tests for',
  pass: 'passed tests for',
  fail: 'failed tests for',
};

/** Other causes, such as a read mark, make no activity item. */
const COMMENT_ACTIONS: Partial<Record<CommentCause, ActivityAction>> = {
  edited: 'edited a comment on',
  liked: 'liked a comment on',
  archived: 'archived comment on',
  unarchived: 'unarchived comment on',
  opened: 'opened an issue on',
  reopened: 'reopened an issue on',
  addressed: 'addressed an issue on',
  verified: 'verified an issue on',
  cleared: 'cleared an issue on',
};

export function reviewItem(review: Review, action: ActivityAction): ActivityContent {
  const version = review.versions.length;
  return {
    type: 'review',
    behalfOf: null,
    action,
    target: `review ${review.id} (revision ${version})`,
    preposition: 'for',
    description: review.description,
    topic: `reviews/${review.id}`,
    depot: review.depot,
    change: headVersion(review).change,
    projects: review.projects,
    depotFile: null,
    details: { review: review.id, version },
    url: `/reviews/${review.id}`,
  };
}

export function addressedTo(
  content: ActivityContent,
  addressees: readonly string[],
): ActivityContent {
  if (addressees.length === 0) return content;
  return { ...content, details: { ...content.details, addressees: [...new Set(addressees)] } };
}

export function callOffItem(review: Review, { user, reason }: CalledOff): ActivityContent {
  const content = reviewItem(review, 'called off the commit of');
  const description =
    (reason === 'commitFailed' && review.commitStatus?.error) || content.description;
  const details = { ...content.details, reason };
  return addressedTo({ ...content, description, details }, [user, review.author]);
}

function isOnlyRebased(review: Review): boolean {
  const { pending, difference, base } = headVersion(review);
  return pending && difference === 0 && base !== review.versions.at(-2)?.base;
}

/** Null where another event makes the item: a comment's own, or a commit's change. */
export function reviewUpdateItem(review: Review, cause: ReviewCause): ActivityContent | null {
  if (cause.kind === 'voted') return reviewItem(review, VOTE_ACTIONS[cause.vote]);
  if (cause.kind === 'moderatorApproved') return reviewItem(review, 'approved');
  if (cause.kind === 'versionAdded' && headVersion(review).via === 'retarget') {
    return reviewItem(review, 'changed target of');
  }
  if (cause.kind === 'versionAdded' && isOnlyRebased(review)) return reviewItem(review, 'rebased');
  if (cause.kind === 'tested' && cause.news) {
    const { title, status, byHand } = cause.news;
    const content = reviewItem(review, byHand ? 'started a test for' : TEST_ACTIONS[status]);
    return { ...content, details: { ...content.details, name: title, turned: cause.turned } };
  }
  if (cause.kind === 'reviewersEdited') {
    const content = reviewItem(review, 'edited reviewers on');
    return { ...content, details: { ...content.details, removed: cause.removed } };
  }
  if (cause.kind === 'described') {
    // A draft notifies nobody. Its reviewers are notified once it is ready.
    return addressedTo(
      reviewItem(review, 'updated description of'),
      review.draft ? [] : cause.mentioned,
    );
  }
  if (cause.kind === 'objectionDismissed') {
    return { ...reviewItem(review, 'dismissed an objection on'), description: cause.reason };
  }
  if (cause.kind === 'moved') {
    return cause.text ? null : reviewItem(review, STATE_ACTIONS[review.state]);
  }
  const action = REVIEW_ACTIONS[cause.kind];
  return action ? reviewItem(review, action) : null;
}

export function asBypass(item: ActivityContent, reason: string): ActivityContent {
  return { ...item, action: 'bypassed the branch rules for', description: reason };
}

export function bypassedReviewItem(review: Review): ActivityContent | null {
  const reason = review.commitStatus?.bypass;
  return reason ? asBypass(reviewItem(review, 'committed'), reason) : null;
}

/** A move with the comment that was typed for it. */
export function explainedMoveItem(review: Review, comment: Comment): ActivityContent {
  const content = reviewItem(review, STATE_ACTIONS[review.state]);
  return {
    ...content,
    description: comment.body,
    details: { ...content.details, comment: comment.id },
  };
}

function commentAction({ context }: Comment): ActivityAction {
  if (context.comment) return 'replied to a comment on';
  return context.attribute ? 'commented on the description for' : 'commented on';
}

export function commentItem(comment: Comment): ActivityContent {
  const { review, version, change = null, file, name, line } = comment.context;
  const { kind, id } = parseTopic(comment.topic);
  const job = kind === 'job' ? id : undefined;
  const subject = job ? jobId(job) : `${kind} ${id}`;
  const place = line ? `${name}, line ${line}` : name;
  return {
    type: 'comment',
    behalfOf: null,
    action: commentAction(comment),
    target: place ? `${subject} (${place})` : subject,
    preposition: 'for',
    description: comment.body,
    topic: comment.topic,
    depot: comment.depot,
    change,
    projects: [],
    depotFile: file ?? null,
    details: { review, version, job, comment: comment.id, path: name, line },
    url: `/${comment.topic}${hashOfComment(comment)}`,
  };
}

export function commentUpdateItem(comment: Comment, cause: CommentCause): ActivityContent | null {
  const action = COMMENT_ACTIONS[cause];
  return action ? { ...commentItem(comment), action } : null;
}

/** `count` is above 1 where the newest change stands for a whole push. */
export function commitItem(
  change: Change & { projects: Affected[] },
  { branch, count, behalfOf }: { branch: string | null; count: number; behalfOf: string | null },
): ActivityContent {
  return {
    type: 'change',
    behalfOf,
    action: 'committed',
    target: count > 1 ? `${count} changes, up to change ${change.id}` : `change ${change.id}`,
    preposition: 'into',
    description: change.description,
    topic: `changes/${change.id}`,
    depot: change.depot,
    change: change.id,
    projects: change.projects,
    depotFile: null,
    details: {
      review: change.review ?? undefined,
      commit: change.commit,
      branch: branch ?? undefined,
      count,
    },
    url: `/changes/${change.id}`,
  };
}

export function projectItem(
  { id, name, description }: Pick<Project, 'id' | 'name' | 'description'>,
  action: ActivityAction,
): ActivityContent {
  return {
    type: 'project',
    behalfOf: null,
    action,
    target: `project (${name})`,
    preposition: 'for',
    description,
    topic: `projects/${id}`,
    depot: null,
    change: null,
    projects: [{ id, branches: [] }],
    depotFile: null,
    details: { name },
    url: `/projects/${encodeURIComponent(id)}`,
  };
}

export function jobItem(job: Job, action: ActivityAction): ActivityContent {
  const id = jobId(job.number);
  return {
    ...projectItem({ id, name: id, description: descriptionOf(job) }, action),
    type: 'job',
    target: id,
    topic: `jobs/${id}`,
    projects: [],
    details: { job: job.number },
    url: `/jobs/${id}`,
  };
}

/** Only a shared workflow makes an activity item. */
export function workflowItems(
  { id, name, description, shared }: Workflow,
  action: ActivityAction,
): ActivityContent[] {
  const content: ActivityContent = {
    ...projectItem({ id: String(id), name, description }, action),
    type: 'workflows',
    target: `workflow (${name})`,
    topic: `workflows/${id}`,
    projects: [],
    url: `/workflows?open=${id}`,
  };
  return shared ? [content] : [];
}
