// What each feature brings, and how the features react to each other's events.

import * as compat from '../compat/index.ts';
import type { Context, Reaction } from '../core/context.ts';
import type { Broadcasts, RoomDefinitions } from '../core/live.ts';
import * as backups from '../features/admin/backups/index.ts';
import * as info from '../features/admin/info/index.ts';
import * as settings from '../features/admin/settings/index.ts';
import * as workers from '../features/admin/workers/index.ts';
import * as findings from '../features/automation/findings/index.ts';
import * as testRuns from '../features/automation/test-runs/index.ts';
import * as workflows from '../features/automation/workflows/index.ts';
import * as attachments from '../features/comments/attachments/index.ts';
import * as comments from '../features/comments/comments/index.ts';
import * as drafts from '../features/comments/drafts/index.ts';
import * as suggestions from '../features/comments/suggestions/index.ts';
import * as edits from '../features/editing/edits/index.ts';
import * as activity from '../features/feeds/activity/index.ts';
import * as audit from '../features/feeds/audit/index.ts';
import * as notifications from '../features/feeds/notifications/index.ts';
import * as search from '../features/feeds/search/index.ts';
import * as wall from '../features/feeds/wall/index.ts';
import * as webhooks from '../features/feeds/webhooks/index.ts';
import * as jobs from '../features/jobs/index.ts';
import * as autopilot from '../features/landing/autopilot/index.ts';
import * as mirrors from '../features/landing/mirrors/index.ts';
import * as submits from '../features/landing/submits/index.ts';
import * as directory from '../features/people/directory/index.ts';
import * as follows from '../features/people/follows/index.ts';
import * as groups from '../features/people/groups/index.ts';
import * as invitations from '../features/people/invitations/index.ts';
import * as projects from '../features/people/projects/index.ts';
import * as signOn from '../features/people/sign-on/index.ts';
import * as site from '../features/people/site/index.ts';
import * as users from '../features/people/users/index.ts';
import * as changes from '../features/repositories/changes/index.ts';
import * as depots from '../features/repositories/depots/index.ts';
import * as files from '../features/repositories/files/index.ts';
import * as imports from '../features/repositories/imports/index.ts';
import * as largeFiles from '../features/repositories/large-files/index.ts';
import * as shortLinks from '../features/repositories/short-links/index.ts';
import * as dashboard from '../features/reviews/dashboard/index.ts';
import * as fixes from '../features/reviews/fixes/index.ts';
import * as management from '../features/reviews/management/index.ts';
import * as privacy from '../features/reviews/privacy/index.ts';
import * as reading from '../features/reviews/reading/index.ts';
import * as reviews from '../features/reviews/reviews/index.ts';
import * as rework from '../features/reviews/rework/index.ts';
import * as stacks from '../features/reviews/stacks/index.ts';
import * as suggestedReviewers from '../features/reviews/suggested-reviewers/index.ts';
import { sweepUploads } from '../http/upload.ts';
import * as mail from '../mail/index.ts';
import type { TaskHandlers } from '../queue/tasks.ts';
import * as openings from './bootstrap/index.ts';

const SECOND_MS = 1000;
const MINUTE_MS = 60 * SECOND_MS;

export const apiRoutes = [
  ...site.siteRoutes,
  ...settings.settingsRoutes,
  ...info.infoRoutes,
  ...workers.workerRoutes,
  ...audit.auditRoutes,
  ...users.userRoutes,
  ...signOn.signOnRoutes,
  ...groups.groupRoutes,
  ...projects.projectRoutes,
  ...follows.followRoutes,
  ...depots.depotRoutes,
  ...largeFiles.lockRoutes,
  ...mirrors.mirrorRoutes,
  ...files.contentRoutes,
  ...changes.changeRoutes,
  ...jobs.jobRoutes,
  ...fixes.fixRoutes,
  // Before the reviews, whose `:id` would take its name.
  ...dashboard.dashboardRoutes,
  ...privacy.privacyRoutes,
  ...reviews.reviewRoutes,
  ...openings.bootstrapRoutes,
  ...management.managementRoutes,
  ...search.searchRoutes,
  ...wall.wallRoutes,
  ...rework.reworkRoutes,
  ...suggestedReviewers.suggestedReviewerRoutes,
  ...workflows.workflowRoutes,
  ...webhooks.webhookRoutes,
  // Before the runs, whose `:status` would take `findings`.
  ...findings.findingRoutes,
  ...testRuns.testRunRoutes,
  ...autopilot.autopilotRoutes,
  ...invitations.invitationRoutes,
  // Before the comments, whose `:comment` would take `notify`.
  ...notifications.notificationRoutes,
  ...comments.commentRoutes,
  ...suggestions.suggestionRoutes,
  ...attachments.attachmentRoutes,
  ...activity.activityRoutes,
  ...reading.readingRoutes,
  ...edits.editRoutes,
  ...files.fileRoutes,
  ...shortLinks.shortLinkRoutes,
  ...drafts.draftRoutes,
];

/** The calls that share their paths with pages. */
export const pageRoutes = [...compat.pageRoutes, ...testRuns.deployRoutes];

export const rooms: RoomDefinitions = {
  ...users.userRooms,
  ...signOn.newcomerRooms,
  ...directory.directoryRooms,
  ...info.infoRooms,
  ...workers.workerRooms,
  ...follows.followRooms,
  ...dashboard.dashboardRooms,
  ...wall.wallRooms,
  ...stacks.stackRooms,
  ...findings.findingRooms,
  ...testRuns.testRunRooms,
  ...webhooks.webhookRooms,
  ...depots.depotRooms,
  ...largeFiles.lockRooms,
  ...mirrors.mirrorRooms,
  ...reviews.reviewRooms,
  ...comments.topicRooms,
  ...jobs.jobRooms,
  ...activity.activityRooms,
  ...edits.editRooms,
  ...files.fileRooms,
  ...drafts.draftRooms,
  ...notifications.inboxRooms,
};

export const broadcasts: Broadcasts[] = [
  depots.depotBroadcasts,
  largeFiles.lockBroadcasts,
  mirrors.mirrorBroadcasts,
  workers.workerBroadcasts,
  audit.auditBroadcasts,
  reviews.reviewBroadcasts,
  comments.commentBroadcasts,
  jobs.jobBroadcasts,
  activity.activityBroadcasts,
  edits.editBroadcasts,
  files.fileBroadcasts,
  drafts.draftBroadcasts,
  users.userBroadcasts,
  signOn.newcomerBroadcasts,
  follows.followBroadcasts,
  dashboard.dashboardBroadcasts,
  wall.wallBroadcasts,
  findings.findingBroadcasts,
  testRuns.testRunBroadcasts,
  webhooks.webhookBroadcasts,
  stacks.stackBroadcasts,
  notifications.inboxBroadcasts,
];

export const reactions: Reaction[] = [
  // First, so that an event is delivered before those that follow from it.
  webhooks.planDeliveries,
  activity.logActivity,
  activity.unquoteErased,
  audit.writeAuditEntry,
  reviews.countComment,
  comments.commentOnMove,
  reviews.noticeKeywords,
  fixes.carryFixes,
  management.eraseTraces,
  management.noticeMergeChanges,
  search.indexText,
  ...wall.wallReactions,
  stacks.informChildren,
  privacy.holdReviewsAbove,
  rework.noticeMoves,
  mirrors.forgetMirror,
  autopilot.noticeProgress,
  notifications.noticeActivity,
  notifications.forgetReview,
  // Last, since they save the review again, and the others must see the events in order.
  testRuns.testNewVersion,
  management.noticeRuleChanges,
];

export const outcomes: depots.OutcomeHandlers = {
  submitted: changes.recordSubmitted,
  shelved: changes.recordShelved,
  upstreamRewritten: mirrors.recordRewrites,
  keywordsDue: reviews.recordKeywordsDue,
  pathsMoved: rework.recordPathsMoved,
  reviewAdded: reviews.recordReviewAdded,
  versionAdded: reviews.recordVersionAdded,
  reviewCommitted: reviews.recordReviewCommitted,
  reviewRemoved: reviews.recordReviewRemoved,
  reviewStacked: stacks.recordReviewStacked,
  suggestionsApplied: suggestions.recordSuggestionsApplied,
  findingsApplied: findings.recordFindingsApplied,
  reviewsDue: submits.recordReviewsDue,
  editSaved: edits.recordEditSaved,
};

export const tasks: TaskHandlers = {
  'depot.import': imports.importDepot,
  'mirror.fetch': mirrors.fetchMirror,
  'branch.check': rework.checkBranch,
  'turns.check': management.recheckReviews,
  'projects.check': management.checkMergeProjects,
  'project.hold': privacy.holdExistingWork,
  'review.keywords': reviews.followKeywords,
  'jobs.fix': fixes.fixNamedJobs,
  'review.submitted': submits.reviewSubmitted,
  'review.advance': autopilot.advanceReview,
  'webhook.deliver': webhooks.deliver,
  'test.call': testRuns.callRunner,
  'deploy.call': testRuns.callDeployer,
  notify: notifications.notify,
  'mail.comments': notifications.mailComments,
  'mail.notification': notifications.mailNotification,
  'mail.digest': notifications.mailDigest,
  'mail.letter': mail.sendLetter,
  'review.commit': reviews.commitReview,
  'ldap.recheck': signOn.recheckLdap,
  'backup.write': backups.writeBackup,
  'depot.tidy': backups.tidyDepot,
  ...files.fileTasks,
};

/** What every process does by itself, again and again. */
export const upkeep: { everyMs: number; run(system: Context): Promise<unknown> }[] = [
  ...wall.wallUpkeep,
  { everyMs: 2 * SECOND_MS, run: ({ app }) => app.heartbeat.beat() },
  { everyMs: MINUTE_MS, run: ({ app }) => app.heartbeat.ping() },
  { everyMs: 2 * SECOND_MS, run: depots.recoverDepots },
  { everyMs: 2 * SECOND_MS, run: mirrors.planFetches },
  ...files.fileUpkeep,
  { everyMs: 10 * SECOND_MS, run: edits.freeLapsedSeats },
  { everyMs: 10 * SECOND_MS, run: testRuns.failOverdue },
  { everyMs: 10 * MINUTE_MS, run: notifications.planDigests },
  { everyMs: 10 * MINUTE_MS, run: signOn.planLdapRecheck },
  { everyMs: 10 * MINUTE_MS, run: backups.planNight },
  { everyMs: 10 * MINUTE_MS, run: backups.planTidying },
  { everyMs: 10 * MINUTE_MS, run: edits.sweepEdits },
  { everyMs: 10 * MINUTE_MS, run: attachments.sweepAttachments },
  { everyMs: 10 * MINUTE_MS, run: ({ app }) => sweepUploads(app.settings) },
];
