import type { z } from 'zod';
import { activityCalls } from './activity.ts';
import { attachmentCalls } from './attachments.ts';
import { auditCalls } from './audit.ts';
import { changeCalls } from './changes.ts';
import { commentCalls } from './comments.ts';
import { dashboardCalls } from './dashboard.ts';
import { depotCalls } from './depots.ts';
import { diffCalls } from './diffs.ts';
import { draftCalls } from './drafts.ts';
import { editCalls } from './edits.ts';
import { fileCalls } from './files.ts';
import { findingCalls } from './findings.ts';
import { followCalls } from './follows.ts';
import { groupCalls } from './groups.ts';
import { infoCalls } from './info.ts';
import { invitationCalls } from './invitations.ts';
import { jobCalls } from './jobs.ts';
import { lockCalls } from './locks.ts';
import { mirrorCalls } from './mirrors.ts';
import { notificationCalls } from './notifications.ts';
import { openingCalls } from './openings.ts';
import { projectCalls } from './projects.ts';
import { queueCalls } from './queue.ts';
import { readingCalls } from './reading.ts';
import { reviewManagementCalls } from './review-management.ts';
import { reviewCalls } from './reviews.ts';
import { reworkCalls } from './rework.ts';
import { searchCalls } from './search.ts';
import { settingsCalls } from './settings.ts';
import { signOnCalls } from './sign-on.ts';
import { siteCalls } from './site.ts';
import { suggestionCalls } from './suggestions.ts';
import { testDefinitionCalls } from './test-definitions.ts';
import { testRunCalls } from './test-runs.ts';
import { tokenCalls } from './tokens.ts';
import { userCalls } from './users.ts';
import { wallCalls } from './wall.ts';
import { webhookCalls } from './webhooks.ts';
import { workflowCalls } from './workflows.ts';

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
