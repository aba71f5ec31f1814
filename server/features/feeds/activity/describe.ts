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

export function reviewNews(review: Review, action: ActivityAction): ActivityContent {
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

export function addressedTo(news: ActivityContent, addressees: readonly string[]): ActivityContent {
  if (addressees.length === 0) return news;
  return { ...news, details: { ...news.details, addressees: [...new Set(addressees)] } };
}

export function callOffNews(review: Review, { user, reason }: CalledOff): ActivityContent {
  const news = reviewNews(review, 'called off the commit of');
  return addressedTo({ ...news, details: { ...news.details, reason } }, [user, review.author]);
}

function isOnlyRebased(review: Review): boolean {
  const { pending, difference, base } = headVersion(review);
  return pending && difference === 0 && base !== review.versions.at(-2)?.base;
}

/** Null where another event makes the item: a comment's own, or a commit's change. */
export function updateNews(review: Review, cause: ReviewCause): ActivityContent | null {
  if (cause.kind === 'voted') return reviewNews(review, VOTE_ACTIONS[cause.vote]);
  if (cause.kind === 'moderatorApproved') return reviewNews(review, 'approved');
  if (cause.kind === 'versionAdded' && headVersion(review).via === 'retarget') {
    return reviewNews(review, 'changed target of');
  }
  if (cause.kind === 'versionAdded' && isOnlyRebased(review)) return reviewNews(review, 'rebased');
  if (cause.kind === 'tested' && cause.news) {
    const { title, status, byHand } = cause.news;
    const news = reviewNews(review, byHand ? 'started a test for' : TEST_ACTIONS[status]);
    return { ...news, details: { ...news.details, name: title, turned: cause.turned } };
  }
  if (cause.kind === 'reviewersEdited') {
    const news = reviewNews(review, 'edited reviewers on');
    return { ...news, details: { ...news.details, removed: cause.removed } };
  }
  if (cause.kind === 'described') {
    // A draft notifies nobody. Its reviewers are notified once it is ready.
    return addressedTo(
      reviewNews(review, 'updated description of'),
      review.draft ? [] : cause.mentioned,
    );
  }
  if (cause.kind === 'objectionDismissed') {
    return { ...reviewNews(review, 'dismissed an objection on'), description: cause.reason };
  }
  if (cause.kind === 'moved') {
    return cause.text ? null : reviewNews(review, STATE_ACTIONS[review.state]);
  }
  const action = REVIEW_ACTIONS[cause.kind];
  return action ? reviewNews(review, action) : null;
}

/** A move with the comment that was typed for it. */
export function explainedMoveNews(review: Review, comment: Comment): ActivityContent {
  const news = reviewNews(review, STATE_ACTIONS[review.state]);
  return { ...news, description: comment.body, details: { ...news.details, comment: comment.id } };
}

function commentAction({ context }: Comment): ActivityAction {
  if (context.comment) return 'replied to a comment on';
  return context.attribute ? 'commented on the description for' : 'commented on';
}

export function commentNews(comment: Comment): ActivityContent {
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

export function commentUpdateNews(comment: Comment, cause: CommentCause): ActivityContent | null {
  const action = COMMENT_ACTIONS[cause];
  return action ? { ...commentNews(comment), action } : null;
}

/** `count` is above 1 where the newest change stands for a whole push. */
export function commitNews(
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
    details: { review: change.review ?? undefined, branch: branch ?? undefined, count },
    url: `/changes/${change.id}`,
  };
}

export function projectNews(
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

export function jobNews(job: Job, action: ActivityAction): ActivityContent {
  const id = jobId(job.number);
  return {
    ...projectNews({ id, name: id, description: descriptionOf(job) }, action),
    type: 'job',
    target: id,
    topic: `jobs/${id}`,
    projects: [],
    details: { job: job.number },
    url: `/jobs/${id}`,
  };
}

/** Only a shared workflow makes an activity item. */
export function workflowNews(
  { id, name, description, shared }: Workflow,
  action: ActivityAction,
): ActivityContent[] {
  const news: ActivityContent = {
    ...projectNews({ id: String(id), name, description }, action),
    type: 'workflows',
    target: `workflow (${name})`,
    topic: `workflows/${id}`,
    projects: [],
    url: `/workflows?open=${id}`,
  };
  return shared ? [news] : [];
}
