import type { z } from 'zod';
import { invitationCalls } from './accounts/invitations.ts';
import { newcomerCalls } from './accounts/newcomers.ts';
import { signOnCalls } from './accounts/sign-on.ts';
import { tokenCalls } from './accounts/tokens.ts';
import { userCalls } from './accounts/users.ts';
import { testDefinitionCalls } from './automation/test-definitions.ts';
import { testRunCalls } from './automation/test-runs.ts';
import { webhookCalls } from './automation/webhooks.ts';
import { workflowCalls } from './automation/workflows.ts';
import { attachmentCalls } from './comments/attachments.ts';
import { commentCalls } from './comments/comments.ts';
import { draftCalls } from './comments/drafts.ts';
import { findingCalls } from './comments/findings.ts';
import { suggestionCalls } from './comments/suggestions.ts';
import { changeCalls } from './files/changes.ts';
import { depotCalls } from './files/depots.ts';
import { diffCalls } from './files/diffs.ts';
import { editCalls } from './files/edits.ts';
import { fileCalls } from './files/files.ts';
import { lockCalls } from './files/locks.ts';
import { mirrorCalls } from './files/mirrors.ts';
import { dashboardCalls } from './reviews/dashboard.ts';
import { openingCalls } from './reviews/openings.ts';
import { readingCalls } from './reviews/reading.ts';
import { reviewCalls } from './reviews/review-calls.ts';
import { reviewManagementCalls } from './reviews/review-management.ts';
import { reworkCalls } from './reviews/rework.ts';
import { auditCalls } from './site/audit.ts';
import { infoCalls } from './site/info.ts';
import { queueCalls } from './site/queue.ts';
import { searchCalls } from './site/search.ts';
import { settingsCalls } from './site/settings.ts';
import { siteCalls } from './site/site.ts';
import { activityCalls } from './teams/activity.ts';
import { followCalls } from './teams/follows.ts';
import { groupCalls } from './teams/groups.ts';
import { jobCalls } from './teams/jobs.ts';
import { notificationCalls } from './teams/notifications.ts';
import { privacyCalls } from './teams/privacy.ts';
import { projectCalls } from './teams/projects.ts';
import { wallCalls } from './teams/wall.ts';

/** Every call under `/api/v11`. */
export const calls = {
  ...siteCalls,
  ...settingsCalls,
  ...infoCalls,
  ...queueCalls,
  ...auditCalls,
  ...userCalls,
  ...tokenCalls,
  ...signOnCalls,
  ...newcomerCalls,
  ...dashboardCalls,
  ...reviewManagementCalls,
  ...followCalls,
  ...projectCalls,
  ...groupCalls,
  ...depotCalls,
  ...lockCalls,
  ...mirrorCalls,
  ...diffCalls,
  ...changeCalls,
  ...reviewCalls,
  ...openingCalls,
  ...commentCalls,
  ...suggestionCalls,
  ...attachmentCalls,
  ...reworkCalls,
  ...privacyCalls,
  ...wallCalls,
  ...searchCalls,
  ...workflowCalls,
  ...testDefinitionCalls,
  ...testRunCalls,
  ...findingCalls,
  ...webhookCalls,
  ...notificationCalls,
  ...invitationCalls,
  ...activityCalls,
  ...readingCalls,
  ...editCalls,
  ...jobCalls,
  ...fileCalls,
  ...draftCalls,
};

export type CallName = keyof typeof calls;

/** The parsed `params`, `query` and `body` of a contract, as far as it has them. */
export type InputOf<Contract> = {
  [Part in keyof Contract & ('params' | 'query' | 'body')]: z.output<Contract[Part]>;
};

export type CallInput<Name extends CallName> = InputOf<(typeof calls)[Name]>;
export type CallReply<Name extends CallName> = z.output<(typeof calls)[Name]['reply']>;

/** Why a call failed: a list, or a map by field when the input was invalid. */
export type FailureMessages =
  { code: number | string; text: string }[] | Record<string, Record<string, string>>;

export type Envelope<Data> =
  | { error: null; messages: []; data: Data }
  | { error: number; messages: FailureMessages; data: null };
