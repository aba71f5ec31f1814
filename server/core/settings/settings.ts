import { z } from 'zod';
import {
  NotificationKind,
  NotifiedRole,
  SiteChoice,
} from '../../../models/contracts/feeds/notifications.ts';
import { Email } from '../../../models/contracts/people/users.ts';
import { Flag, integerFrom } from '../../../models/contracts/primitives.ts';
import { Transition } from '../../../models/contracts/reviews/reviews.ts';
import { isTrackerEntry } from '../../../models/rules/jobs/trackers.ts';
import { ANYWHERE_ELSE, isAllowListEntry, isRange } from '../outbound/allow-list.ts';
import { LdapSettings, OidcSettings } from './provider-settings.ts';

const KB = 1024;
const MB = 1024 * KB;

const Text = z.string().trim().min(1);

const Port = integerFrom(0).pipe(z.number().max(65535));

/** Capped at the longest delay that Node's timers support. */
const TimerSeconds = integerFrom(1).pipe(z.number().max(2_000_000));

/** Keys that Swarm has, each with the reason why it means nothing here. */
export const MEANINGLESS_KEYS: ReadonlyMap<string, string> = new Map([
  [
    'reviews.expand_all_file_limit',
    'Waggle draws only the rows on screen, so any number of files can be open.',
  ],
  ['mail.use_bcc', 'Each mail has one recipient, so there is nobody to hide.'],
  ['queue.worker_lifetime', 'Workers are part of the server, and live as long as it does.'],
]);

const PATH_PREFIX = /^(\/[\w.~-]+)*\/?$/;

const PublicUrl = z
  .url({ protocol: /^https?$/, error: 'Must be an http or https address.', abort: true })
  .transform((url) => new URL(url))
  .refine(
    ({ href, origin, pathname }) => href === origin + pathname && PATH_PREFIX.test(pathname),
    'May end in a plain path such as /waggle, but in nothing else.',
  )
  .transform(({ href }) => href.replace(/\/$/, ''));

/** A list, or a text with commas between its entries. */
function hostList(isEntry: (entry: string) => boolean, kinds: string): z.ZodType<string[]> {
  const entry = Text.toLowerCase().refine(isEntry, {
    error: ({ input }) => `${input} is not ${kinds} or a range like 10.0.0.0/8.`,
  });
  return z.preprocess(
    (value) => (typeof value === 'string' ? value.split(/[\s,]+/).filter(Boolean) : value),
    z.array(entry),
  );
}

const AllowList = hostList(isAllowListEntry, 'a host name, an address');

function byKind<Schema>(schema: Schema): Record<NotificationKind, Schema> {
  const entries = NotificationKind.options.map((kind) => [kind, schema]);
  return Object.fromEntries(entries);
}

/** Every setting, by its key in `waggle.json`. */
export const SettingsSchema = z.strictObject({
  host: Text.default('127.0.0.1'),
  port: Port.default(3000),
  url: PublicUrl.optional(),
  ssh: z
    .strictObject({
      port: Port.optional(),
      url: Text.regex(/^ssh:\/\/[^/\s]+$/, 'Must be like ssh://git@host:22.').optional(),
    })
    .prefault({}),
  trusted_proxies: hostList(isRange, 'an address').default([]),
  mongo_url: Text.regex(/^mongodb(\+srv)?:\/\//, 'Must start with mongodb://.').optional(),
  mongod: Text.optional(),
  admin_password: z.string().min(1).optional(),
  log_level: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('warn'),
  security: z
    .strictObject({ require_login: Flag.optional(), prevent_login: z.array(Text).default([]) })
    .prefault({}),
  oidc: OidcSettings.optional(),
  ldap: LdapSettings.optional(),
  users: z.strictObject({ display_fullname: Flag.default(true) }).prefault({}),
  reviews: z
    .strictObject({
      disable_commit: Flag.default(false),
      disable_self_approve: Flag.default(false),
      disable_approve_when_tasks_open: Flag.default(false),
      unapprove_modified: Flag.default(true),
      allow_author_obliterate: Flag.default(false),
      expand_group_reviewers: Flag.default(false),
      allow_author_change: Flag.default(false),
      sync_descriptions: Flag.default(false),
      commit_credit_author: Flag.default(true),
      commit_timeout: integerFrom(1).default(1800),
      queue_window: integerFrom(1).default(20),
      queue_retries: integerFrom(0).default(0),
      ignored_users: z.array(Text).default([]),
      moderator_approval: z.enum(['any', 'each']).default('any'),
      cleanup: z
        .strictObject({
          mode: z.enum(['user', 'auto']).default('user'),
          default: Flag.default(false),
        })
        .prefault({}),
      end_states: z.array(Transition).default(['archived', 'rejected', 'approved:commit']),
      more_context_lines: integerFrom(1).default(1),
      max_bottom_context_lines: integerFrom(1).default(10),
    })
    .prefault({}),
  projects: z
    .strictObject({
      add_admin_only: Flag.default(false),
      add_groups_only: z.array(Text).default([]),
      edit_name_admin_only: Flag.default(false),
      edit_branches_admin_only: Flag.default(false),
      allow_view_settings: Flag.default(false),
    })
    .prefault({}),
  groups: z
    .strictObject({ super_only: Flag.default(false), edit_name_admin_only: Flag.default(false) })
    .prefault({}),
  mentions: z
    .strictObject({
      mode: z.enum(['global', 'projects', 'disabled']).default('global'),
      user_exclude_list: z.array(Text).default([]),
      group_exclude_list: z.array(Text).default([]),
    })
    .prefault({}),
  activity: z.strictObject({ ignored_users: z.array(Text).default([]) }).prefault({}),
  comments: z
    .strictObject({
      notification_delay_time: integerFrom(0).default(1800),
      threading: z.strictObject({ max_depth: integerFrom(0).default(4) }).prefault({}),
    })
    .prefault({}),
  files: z
    .strictObject({
      allow_edits: Flag.default(true),
      max_size: integerFrom(1).default(MB),
    })
    .prefault({}),
  diffs: z.strictObject({ max_diffs: integerFrom(1).default(1500) }).prefault({}),
  p4: z.strictObject({ max_changelist_files: integerFrom(1).default(1000) }).prefault({}),
  archives: z
    .strictObject({
      max_input_size: integerFrom(1).default(512 * MB),
      archive_timeout: integerFrom(1).default(1800),
      cache_lifetime: integerFrom(1).default(24 * 60 * 60),
    })
    .prefault({}),
  mail: z
    .strictObject({
      smtp_url: z
        .url({ protocol: /^smtps?$/, error: 'Must start with smtp:// or smtps://.' })
        .optional(),
      sender: Email.optional(),
      subject_prefix: z.string().trim().max(100).default('[Waggle]'),
      use_replyto: Flag.default(true),
      notify_self: Flag.default(false),
      digest_hour: integerFrom(0).pipe(z.number().max(23)).default(8),
      overdue_hours: integerFrom(0).default(24),
    })
    .prefault({}),
  notifications: z
    .strictObject({
      ...byKind(z.partialRecord(NotifiedRole, SiteChoice).optional()),
      disable_change_emails: Flag.default(false),
    })
    .prefault({}),
  mirrors: z.strictObject({ timeout_seconds: integerFrom(1).default(60) }).prefault({}),
  workflow: z.strictObject({ enabled: Flag.default(true) }).prefault({}),
  test_definitions: z
    .strictObject({
      project_and_branch_separator: z.string().min(1).default(':'),
      result_timeout: integerFrom(1).default(21_600),
    })
    .prefault({}),
  trackers: z
    .strictObject({
      links: z
        .array(
          Text.refine(isTrackerEntry, 'Must be like "ABC https://example.com/browse/ABC-{id}".'),
        )
        .default([]),
    })
    .prefault({}),
  outbound: z.strictObject({ allow: AllowList.default([ANYWHERE_ELSE]) }).prefault({}),
  backup: z
    .strictObject({
      folder: Text.optional(),
      hour: integerFrom(0).pipe(z.number().max(23)).default(3),
      keep: integerFrom(1).default(7),
    })
    .prefault({}),
  disk: z
    .strictObject({
      warn_bytes: integerFrom(0).optional(),
      reserve_bytes: integerFrom(0).optional(),
    })
    .prefault({}),
  queue: z
    .strictObject({
      workers: integerFrom(0).default(3),
      worker_task_timeout: TimerSeconds.default(1800),
      retry_seconds: z.number().min(0).default(2),
    })
    .prefault({}),
  limits: z
    .strictObject({
      text_bytes: integerFrom(1).default(256 * KB),
      body_bytes: integerFrom(1).default(MB),
      body_depth: integerFrom(1).default(32),
      editor_bytes: integerFrom(1).default(5 * MB),
      attachment_bytes: integerFrom(1).default(100 * MB),
      avatar_bytes: integerFrom(1).default(MB),
      diff_bytes: integerFrom(1).default(20 * MB),
      report_bytes: integerFrom(1).default(32 * MB),
      review_files: integerFrom(1).default(50_000),
      push_bytes: integerFrom(1).default(2048 * MB),
      lfs_bytes: integerFrom(1).default(5120 * MB),
      rooms_per_socket: integerFrom(1).default(100),
      writes_at_once: integerFrom(1).default(200),
      writes_per_minute: integerFrom(1).default(6000),
      failed_sign_ins_per_minute: integerFrom(1).default(10),
    })
    .prefault({}),
});

/** What the flags, the environment and the file say, by dotted key. */
export type GivenSettings = ReadonlyMap<string, { value: unknown; origin: string }>;

export type Settings = z.infer<typeof SettingsSchema> & {
  /** The data folder. It holds `waggle.json`, so that file cannot name it. */
  data: string;
  given: GivenSettings;
  /** Reads the file as it is now, under the same flags and environment. */
  reread(): Settings;
};
