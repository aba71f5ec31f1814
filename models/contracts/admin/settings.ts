import { z } from 'zod';
import { FieldChange } from '../feeds/audit.ts';
import { Email } from '../people/users.ts';
import { type CallTable, event, Flag } from '../primitives.ts';
import { Transition } from '../reviews/reviews.ts';

const ReviewPolicy = z.strictObject({
  disable_self_approve: Flag,
  disable_approve_when_tasks_open: Flag,
  unapprove_modified: Flag,
  disable_commit: Flag,
  commit_credit_author: Flag,
  allow_author_change: Flag,
  allow_author_obliterate: Flag,
  sync_descriptions: Flag,
  expand_group_reviewers: Flag,
  moderator_approval: z.enum(['any', 'each']),
  end_states: z.array(Transition),
});

/** An empty `smtp_url` or `sender` is none. */
const MailSettings = z.strictObject({
  smtp_url: z.string().trim().max(2000),
  sender: z.string().trim(),
  subject_prefix: z.string(),
  use_replyto: Flag,
  notify_self: Flag,
});

const OutboundSettings = z.strictObject({ allow: z.array(z.string().max(300)).max(1000) });

const TrackerSettings = z.strictObject({ links: z.array(z.string().max(1000)).max(200) });

/** The settings that administrators can choose in the app. */
export const ChosenSettings = z.object({
  reviews: ReviewPolicy,
  mail: MailSettings,
  outbound: OutboundSettings,
  trackers: TrackerSettings,
});
export type ChosenSettings = z.infer<typeof ChosenSettings>;

/** `mail.smtp_url` comes without its password. */
export const SettingsView = ChosenSettings.extend({
  hasSmtpPassword: z.boolean(),
  /** For each setting that the app cannot change: the flag, variable or file that sets it. */
  fixed: z.record(z.string(), z.string()),
});
export type SettingsView = z.infer<typeof SettingsView>;

export const SettingsEdit = z.strictObject({
  reviews: ReviewPolicy.partial().optional(),
  mail: MailSettings.extend({ smtp_password: z.string().max(1024) })
    .partial()
    .optional(),
  outbound: OutboundSettings.partial().optional(),
  trackers: TrackerSettings.partial().optional(),
});
export type SettingsEdit = z.infer<typeof SettingsEdit>;

export const settingsEvents = [
  event('settings.updated', { changes: z.array(FieldChange) }),
  event('settings.reloaded', { changes: z.array(FieldChange) }),
] as const;

const Reply = z.object({ settings: SettingsView });

export const settingsCalls = {
  'GET /settings': { summary: 'Get the review policy, mail and allow-list', reply: Reply },
  'GET /trackers': {
    summary: 'List the outside trackers that text links to',
    internal: true,
    reply: TrackerSettings,
  },
  'PATCH /settings': {
    summary: 'Change the review policy, mail or allow-list',
    body: SettingsEdit,
    reply: Reply,
  },
  'POST /settings/reload': {
    summary: 'Have every process read waggle.json again',
    reply: z.object({ changed: z.array(z.string()), awaitsRestart: z.array(z.string()) }),
  },
  'POST /settings/testmail': {
    summary: 'Send a test mail, and tell what went wrong, if anything',
    body: z.object({ to: Email }),
    reply: z.object({ problem: z.string().nullable() }),
  },
} satisfies CallTable;
