import { backups } from '../features/admin/backups/feature.ts';
import { handover } from '../features/admin/handover/feature.ts';
import { hostImports } from '../features/admin/host-imports/feature.ts';
import { info } from '../features/admin/info/feature.ts';
import { leftovers } from '../features/admin/leftovers/feature.ts';
import { settings } from '../features/admin/settings/feature.ts';
import { workers } from '../features/admin/workers/feature.ts';
import { coverage } from '../features/automation/coverage/feature.ts';
import { findings } from '../features/automation/findings/feature.ts';
import { testRuns } from '../features/automation/test-runs/feature.ts';
import { trials } from '../features/automation/trials/feature.ts';
import { workflows } from '../features/automation/workflows/feature.ts';
import { assignments } from '../features/comments/assignments/feature.ts';
import { attachments } from '../features/comments/attachments/feature.ts';
import { comments } from '../features/comments/comments/feature.ts';
import { drafts } from '../features/comments/drafts/feature.ts';
import { suggestions } from '../features/comments/suggestions/feature.ts';
import { tours } from '../features/comments/tours/feature.ts';
import { chat } from '../features/editing/chat/feature.ts';
import { edits } from '../features/editing/edits/feature.ts';
import { activity } from '../features/feeds/activity/feature.ts';
import { audit } from '../features/feeds/audit/feature.ts';
import { insights } from '../features/feeds/insights/feature.ts';
import { notifications } from '../features/feeds/notifications/feature.ts';
import { search } from '../features/feeds/search/feature.ts';
import { wall } from '../features/feeds/wall/feature.ts';
import { webhooks } from '../features/feeds/webhooks/feature.ts';
import { jobs } from '../features/jobs/feature.ts';
import { autopilot } from '../features/landing/autopilot/feature.ts';
import { mirrors } from '../features/landing/mirrors/feature.ts';
import { commitQueue } from '../features/landing/queue/feature.ts';
import { refs } from '../features/landing/refs/feature.ts';
import { submits } from '../features/landing/submits/feature.ts';
import { directory } from '../features/people/directory/feature.ts';
import { follows } from '../features/people/follows/feature.ts';
import { groups } from '../features/people/groups/feature.ts';
import { invitations } from '../features/people/invitations/feature.ts';
import { keys } from '../features/people/keys/feature.ts';
import { projects } from '../features/people/projects/feature.ts';
import { signOn } from '../features/people/sign-on/feature.ts';
import { site } from '../features/people/site/feature.ts';
import { users } from '../features/people/users/feature.ts';
import { archives } from '../features/repositories/archives/feature.ts';
import { changes } from '../features/repositories/changes/feature.ts';
import { code } from '../features/repositories/code/feature.ts';
import { depots } from '../features/repositories/depots/feature.ts';
import { files } from '../features/repositories/files/feature.ts';
import { imports } from '../features/repositories/imports/feature.ts';
import { largeFiles } from '../features/repositories/large-files/feature.ts';
import { shortLinks } from '../features/repositories/short-links/feature.ts';
import { commits } from '../features/reviews/commits/feature.ts';
import { dashboard } from '../features/reviews/dashboard/feature.ts';
import { fixes } from '../features/reviews/fixes/feature.ts';
import { invites } from '../features/reviews/invites/feature.ts';
import { labels } from '../features/reviews/labels/feature.ts';
import { management } from '../features/reviews/management/feature.ts';
import { outline } from '../features/reviews/outline/feature.ts';
import { patches } from '../features/reviews/patches/feature.ts';
import { privacy } from '../features/reviews/privacy/feature.ts';
import { reading } from '../features/reviews/reading/feature.ts';
import { relations } from '../features/reviews/relations/feature.ts';
import { reviews } from '../features/reviews/reviews/feature.ts';
import { rework } from '../features/reviews/rework/feature.ts';
import { stacks } from '../features/reviews/stacks/feature.ts';
import { suggestedReviewers } from '../features/reviews/suggested-reviewers/feature.ts';
import { viewers } from '../features/reviews/viewers/feature.ts';
import { views } from '../features/reviews/views/feature.ts';

/** Every feature, by area. Nothing depends on their order. */
export const features = [
  // People
  users,
  groups,
  projects,
  follows,
  directory,
  invitations,
  keys,
  hostImports,
  signOn,
  site,

  // Jobs
  jobs,

  // Repositories
  depots,
  changes,
  archives,
  files,
  code,
  largeFiles,
  imports,
  shortLinks,

  // Reviews
  reviews,
  management,
  privacy,
  rework,
  stacks,
  relations,
  commits,
  patches,
  outline,
  labels,
  fixes,
  reading,
  dashboard,
  viewers,
  invites,
  views,
  suggestedReviewers,

  // Comments
  attachments,
  comments,
  drafts,
  tours,
  suggestions,
  assignments,

  // Landing
  submits,
  mirrors,
  autopilot,
  commitQueue,
  refs,

  // Editing
  edits,
  chat,

  // Automation
  workflows,
  testRuns,
  findings,
  coverage,
  trials,

  // Feeds
  activity,
  notifications,
  search,
  wall,
  insights,
  webhooks,
  audit,

  // Admin
  settings,
  info,
  workers,
  backups,
  leftovers,
  handover,
] as const;
