import { accountSchemas } from './accounts.ts';
import { activitySchemas } from './activity.ts';
import { administrationSchemas } from './administration.ts';
import { automationSchemas } from './automation.ts';
import { commentSchemas } from './comments.ts';
import { depotSchemas } from './depots.ts';
import { draftSchemas } from './drafts.ts';
import { editSchemas } from './edits.ts';
import { fileSchemas } from './files.ts';
import { jobSchemas } from './jobs.ts';
import { notificationSchemas } from './notifications.ts';
import { reviewSchemas } from './reviews.ts';
import { searchSchemas } from './search.ts';
import { systemSchemas } from './system.ts';
import { teamSchemas } from './teams.ts';
import { wallSchemas } from './wall.ts';
import { webhookSchemas } from './webhooks.ts';

/** Every collection, by its name in MongoDB. */
export const schemas = {
  ...accountSchemas,
  ...teamSchemas,
  ...automationSchemas,
  ...searchSchemas,
  ...wallSchemas,
  ...webhookSchemas,
  ...depotSchemas,
  ...reviewSchemas,
  ...commentSchemas,
  ...draftSchemas,
  ...fileSchemas,
  ...editSchemas,
  ...jobSchemas,
  ...activitySchemas,
  ...notificationSchemas,
  ...systemSchemas,
  ...administrationSchemas,
};
