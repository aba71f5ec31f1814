import { z } from 'zod';
import { hostImportEvents } from './admin/host-imports.ts';
import { queueEvents } from './admin/queue.ts';
import { settingsEvents } from './admin/settings.ts';
import { findingEvents, findingLiveEvents } from './automation/findings.ts';
import { testDefinitionEvents } from './automation/test-definitions.ts';
import { testRunEvents, testRunLiveEvents } from './automation/test-runs.ts';
import { trialEvents, trialLiveEvents } from './automation/trials.ts';
import { workflowEvents } from './automation/workflows.ts';
import { Comment, CommentView, Topic } from './comments/comments.ts';
import { draftEvents, draftLiveEvents } from './comments/drafts.ts';
import { tourEvents } from './comments/tours.ts';
import { chatEvents } from './editing/chat.ts';
import { editEvents, editLiveEvents } from './editing/edits.ts';
import { Activity, ActivityView, CommentCount } from './feeds/activity.ts';
import { auditEvents, auditLiveEvents } from './feeds/audit.ts';
import { notificationEvents, notificationLiveEvents } from './feeds/notifications.ts';
import { wallEvents, wallLiveEvents } from './feeds/wall.ts';
import { webhookEvents, webhookLiveEvents } from './feeds/webhooks.ts';
import { jobEvents, jobLiveEvents } from './jobs/jobs.ts';
import { mirrorEvents, mirrorLiveEvents } from './landing/mirrors.ts';
import { commitQueueEvents, commitQueueLiveEvents } from './landing/queue.ts';
import { directoryLiveEvents } from './people/directory.ts';
import { Followed } from './people/follows.ts';
import { invitationEvents } from './people/invitations.ts';
import { keyEvents } from './people/keys.ts';
import { newcomerEvents } from './people/newcomers.ts';
import { Affected, Project } from './people/projects.ts';
import { signOnEvents } from './people/sign-on.ts';
import { tokenEvents } from './people/tokens.ts';
import { User, UserView } from './people/users.ts';
import { event } from './primitives.ts';
import { Change } from './repositories/changes.ts';
import { DepotInfo, DepotView } from './repositories/depots.ts';
import { fileEvents, fileLiveEvents } from './repositories/files.ts';
import { lockEvents } from './repositories/locks.ts';
import { dashboardLiveEvents } from './reviews/dashboard.ts';
import { inviteEvents, inviteLiveEvents } from './reviews/invites.ts';
import { viewerEvents, viewerLiveEvents } from './reviews/presence.ts';
import { privacyEvents } from './reviews/privacy.ts';
import { CalledOff } from './reviews/readiness.ts';
import { relationLiveEvents } from './reviews/relations.ts';
import { ReviewCause } from './reviews/review-causes.ts';
import { Review, ReviewSummary, ReviewTab, ReviewView } from './reviews/reviews.ts';
import { reworkEvents, reworkLiveEvents } from './reviews/rework.ts';
import { viewEvents } from './reviews/views.ts';
import { WorkChange } from './reviews/work-change.ts';

/** Why a comment changed. A reply has `followed` its parent into the archive or out of it. */
export const CommentCause = z.enum([
  'edited',
  'liked',
  'unliked',
  'read',
  'unread',
  'opened',
  'reopened',
  'addressed',
  'verified',
  'cleared',
  'archived',
  'unarchived',
  'answered',
  'followed',
  'applied',
  'assigned',
  'deleted',
  'redacted',
]);
export type CommentCause = z.infer<typeof CommentCause>;

/** Someone marked a whole topic read or unread. It holds only what that changed. */
const commentsMarked = event('comments.marked', {
  topic: Topic,
  depot: Comment.shape.depot,
  marks: z.array(Comment.pick({ id: true, revision: true, readBy: true })),
});

/** With an item that may have changed it, the number of comments that its topic has now. */
const counted = { comments: CommentCount.optional() };

/** What a command records. It holds whole entities, as they were stored with it. */
export const DomainEvent = z.discriminatedUnion('type', [
  event('review.added', { review: Review }),
  /** It was made or changed at another host. Nobody is told, and nothing is started. */
  event('review.imported', { review: Review, isNew: z.boolean() }),
  event('comment.imported', { comment: Comment }),
  event('comment.reimported', { comment: Comment }),
  event('review.updated', {
    review: Review,
    cause: ReviewCause,
    previousTab: ReviewTab,
    /** Whose turn it was. */
    previousTurns: z.array(z.string()),
    /** Set if this change called off a commit when ready. */
    calledOff: CalledOff.optional(),
    projectsChanged: z.literal(true).optional(),
    leftQueue: z.literal(true).optional(),
  }),
  /** A depot path names its branch, so whatever points into the review's files has to follow. */
  event('review.retargeted', {
    review: z.int(),
    depot: z.string(),
    from: z.string(),
    to: z.string(),
  }),
  event('review.removed', { id: z.int(), shelves: z.array(z.int()), projects: z.array(Affected) }),
  /** A `quiet` comment came with a move, and one activity item tells of both. */
  event('comment.added', { comment: Comment, quiet: z.boolean() }),
  event('comment.updated', { comment: Comment, cause: CommentCause }),
  event('comment.removed', { comment: Comment }),
  commentsMarked,
  /** `changes` holds the newest few of the `count` that arrived, on one branch or on many. */
  event('changes.submitted', {
    branch: z.string().nullable(),
    count: z.int(),
    changes: z.array(Change.extend({ projects: z.array(Affected) })),
  }),
  /** A pending change that is in no review gained or lost the hold of a private project. */
  event('change.held', { change: z.int(), holds: z.array(Affected) }),
  /** A shelved change that is in no review was discarded, or restored. */
  event('change.discarded', { change: z.int(), depot: z.string(), holds: z.array(Affected) }),
  event('activity.added', { activity: Activity, ...counted }),
  event('activity.updated', { activity: Activity, ...counted }),
  ...reworkEvents,
  ...privacyEvents,
  ...viewerEvents,
  ...inviteEvents,
  ...tourEvents,
  ...viewEvents,
  ...wallEvents,
  event('project.added', { project: Project }),
  event('project.updated', { project: Project }),
  event('user.updated', { user: User }),
  ...tokenEvents,
  ...keyEvents,
  ...hostImportEvents,
  ...signOnEvents,
  ...newcomerEvents,
  ...findingEvents,
  ...webhookEvents,
  event('followers.changed', { of: Followed, followers: z.array(z.string()) }),
  event('depot.added', { depot: DepotInfo }),
  event('depot.updated', { depot: DepotInfo }),
  event('depot.removed', { depot: DepotInfo }),
  event('rules.changed', { depot: z.string() }),
  /** A push or a submit has moved a branch past its rules. Null is a branch that does not exist. */
  event('rules.bypassed', {
    depot: z.string(),
    branch: z.string(),
    from: z.string().nullable(),
    to: z.string().nullable(),
    reason: z.string(),
  }),
  ...lockEvents,
  ...mirrorEvents,
  ...commitQueueEvents,
  ...workflowEvents,
  ...testDefinitionEvents,
  ...testRunEvents,
  ...notificationEvents,
  ...invitationEvents,
  ...draftEvents,
  ...fileEvents,
  ...jobEvents,
  ...editEvents,
  ...chatEvents,
  ...trialEvents,
  ...settingsEvents,
  ...queueEvents,
  ...auditEvents,
  /** Someone's rights or sign-ins changed; anyone's, if `user` is null. */
  event('access.changed', {
    user: z.string().nullable(),
    /** Nothing but the directory changed, so comparing it tells whom that concerns. */
    onlyDirectory: z.literal(true).optional(),
    /** Nothing but this work changed, so only the rooms that show it are concerned. */
    onlyWork: WorkChange.optional(),
  }),
]);
export type DomainEvent = z.infer<typeof DomainEvent>;
export type EventType = DomainEvent['type'];
export type EventOf<Type extends EventType> = Extract<DomainEvent, { type: Type }>;

export type EventData<Type extends EventType> = EventOf<Type>['data'];

export type StoredEvent<Type extends EventType = EventType> = EventOf<Type> & {
  actor: string | null;
  /** The `Idempotency-Key` of the request behind it. */
  requestKey: string | null;
  at: Date;
};

/** A review's own room gets all of it, and the `reviews` room what a list shows. */
const LiveReview = z.union([ReviewView, ReviewSummary]);

/** What a room sends: a domain event, presented to one viewer. */
export const LiveEvent = z.discriminatedUnion('type', [
  event('review.added', { review: LiveReview }),
  event('review.updated', { review: LiveReview, previousTab: ReviewTab }),
  event('comment.added', { comment: CommentView, requestKey: z.string().nullable() }),
  event('comment.updated', { comment: CommentView }),
  event('comment.removed', { comment: CommentView }),
  commentsMarked,
  event('activity.added', { activity: ActivityView, ...counted }),
  event('activity.updated', { activity: ActivityView, ...counted }),
  event('user.updated', { user: UserView }),
  event('followers.changed', { followers: z.array(z.string()) }),
  ...directoryLiveEvents,
  ...dashboardLiveEvents,
  ...viewerLiveEvents,
  ...inviteLiveEvents,
  ...tourEvents,
  ...viewEvents,
  ...queueEvents,
  ...auditLiveEvents,
  ...wallLiveEvents,
  ...reworkLiveEvents,
  ...relationLiveEvents,
  ...findingLiveEvents,
  ...testRunLiveEvents,
  ...webhookLiveEvents,
  event('depot.added', { depot: DepotView }),
  event('depot.updated', { depot: DepotView }),
  event('depot.removed', { depot: DepotView }),
  ...lockEvents,
  ...mirrorLiveEvents,
  ...commitQueueLiveEvents,
  ...newcomerEvents,
  ...editLiveEvents,
  ...chatEvents,
  ...trialLiveEvents,
  ...fileLiveEvents,
  ...jobLiveEvents,
  ...notificationLiveEvents,
  ...draftLiveEvents,
]);
export type LiveEvent = z.infer<typeof LiveEvent>;
