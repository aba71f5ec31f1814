import type { z } from 'zod';
import { hostImportCalls } from './admin/host-imports.ts';
import { infoCalls } from './admin/info.ts';
import { queueCalls } from './admin/queue.ts';
import { settingsCalls } from './admin/settings.ts';
import { coverageCalls } from './automation/coverage.ts';
import { findingCalls } from './automation/findings.ts';
import { testDefinitionCalls } from './automation/test-definitions.ts';
import { testRunCalls } from './automation/test-runs.ts';
import { trialCalls } from './automation/trials.ts';
import { workflowCalls } from './automation/workflows.ts';
import { assignmentCalls } from './comments/assignments.ts';
import { attachmentCalls } from './comments/attachments.ts';
import { commentCalls } from './comments/comments.ts';
import { descriptionCalls } from './comments/descriptions.ts';
import { draftCalls } from './comments/drafts.ts';
import { suggestionCalls } from './comments/suggestions.ts';
import { tourCalls } from './comments/tours.ts';
import { chatCalls } from './editing/chat.ts';
import { editCalls } from './editing/edits.ts';
import { activityCalls } from './feeds/activity.ts';
import { auditCalls } from './feeds/audit.ts';
import { insightCalls } from './feeds/insights.ts';
import { notificationCalls } from './feeds/notifications.ts';
import { searchCalls } from './feeds/search.ts';
import { wallCalls } from './feeds/wall.ts';
import { webhookCalls } from './feeds/webhooks.ts';
import { jobCalls } from './jobs/jobs.ts';
import { mirrorCalls } from './landing/mirrors.ts';
import { commitQueueCalls } from './landing/queue.ts';
import { refCalls } from './landing/refs.ts';
import { followCalls } from './people/follows.ts';
import { groupCalls } from './people/groups.ts';
import { invitationCalls } from './people/invitations.ts';
import { keyCalls } from './people/keys.ts';
import { newcomerCalls } from './people/newcomers.ts';
import { projectCalls } from './people/projects.ts';
import { signOnCalls } from './people/sign-on.ts';
import { siteCalls } from './people/site.ts';
import { tokenCalls } from './people/tokens.ts';
import { userCalls } from './people/users.ts';
import { branchRuleCalls } from './repositories/branch-rules.ts';
import { changeCalls } from './repositories/changes.ts';
import { codeCalls } from './repositories/code.ts';
import { depotCalls } from './repositories/depots.ts';
import { diffCalls } from './repositories/diffs.ts';
import { fileCalls } from './repositories/files.ts';
import { lockCalls } from './repositories/locks.ts';
import { bootstrapCalls } from './reviews/bootstrap.ts';
import { commitCalls } from './reviews/commits.ts';
import { dashboardCalls } from './reviews/dashboard.ts';
import { inviteCalls } from './reviews/invites.ts';
import { labelCalls } from './reviews/labels.ts';
import { outlineCalls } from './reviews/outline.ts';
import { privacyCalls } from './reviews/privacy.ts';
import { readingCalls } from './reviews/reading.ts';
import { relationCalls } from './reviews/relations.ts';
import { reviewCalls } from './reviews/review-calls.ts';
import { reviewManagementCalls } from './reviews/review-management.ts';
import { reworkCalls } from './reviews/rework.ts';
import { viewCalls } from './reviews/views.ts';

/** Every call under `/api/v11`. */
export const calls = {
  ...siteCalls,
  ...settingsCalls,
  ...infoCalls,
  ...queueCalls,
  ...auditCalls,
  ...userCalls,
  ...tokenCalls,
  ...keyCalls,
  ...hostImportCalls,
  ...signOnCalls,
  ...newcomerCalls,
  ...dashboardCalls,
  ...reviewManagementCalls,
  ...followCalls,
  ...projectCalls,
  ...groupCalls,
  ...depotCalls,
  ...branchRuleCalls,
  ...lockCalls,
  ...mirrorCalls,
  ...commitQueueCalls,
  ...refCalls,
  ...diffCalls,
  ...changeCalls,
  ...reviewCalls,
  ...bootstrapCalls,
  ...commentCalls,
  ...suggestionCalls,
  ...attachmentCalls,
  ...descriptionCalls,
  ...reworkCalls,
  ...relationCalls,
  ...commitCalls,
  ...labelCalls,
  ...viewCalls,
  ...tourCalls,
  ...inviteCalls,
  ...privacyCalls,
  ...wallCalls,
  ...insightCalls,
  ...searchCalls,
  ...workflowCalls,
  ...testDefinitionCalls,
  ...testRunCalls,
  ...findingCalls,
  ...coverageCalls,
  ...webhookCalls,
  ...notificationCalls,
  ...invitationCalls,
  ...activityCalls,
  ...readingCalls,
  ...editCalls,
  ...chatCalls,
  ...trialCalls,
  ...assignmentCalls,
  ...jobCalls,
  ...fileCalls,
  ...codeCalls,
  ...outlineCalls,
  ...draftCalls,
};

export type CallName = keyof typeof calls;

export function isInternalCall(name: string): boolean {
  return Object.hasOwn(calls, name) && 'internal' in calls[name as CallName];
}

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
