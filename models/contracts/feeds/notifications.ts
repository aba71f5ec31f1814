import { z } from 'zod';
import {
  blankable,
  type CallTable,
  event,
  Flag,
  Id,
  IdParams,
  listOf,
  Nothing,
  Time,
} from '../primitives.ts';
import { Activity, ActivityDetails } from './activity.ts';

export const NotificationKind = z.enum([
  'review_new',
  'review_files',
  'review_tests',
  'review_vote',
  'review_state',
  'review_join_leave',
  'review_comment_new',
  'review_comment_update',
  'review_comment_liked',
  'review_changelist_commit',
]);
export type NotificationKind = z.infer<typeof NotificationKind>;

/** Why something concerns someone. */
export const NotifiedRole = z.enum([
  'is_self',
  'is_author',
  'is_reviewer',
  'is_member',
  'is_moderator',
  'is_commenter',
]);
export type NotifiedRole = z.infer<typeof NotifiedRole>;

/** What the server's settings say of one checkbox. People cannot change a forced one. */
export const SiteChoice = z.enum(['ForcedEnabled', 'Enabled', 'ForcedDisabled', 'Disabled']);
export type SiteChoice = z.infer<typeof SiteChoice>;

export type Grid<Cell> = { [Kind in NotificationKind]?: { [Role in NotifiedRole]?: Cell } };

function gridOf<Cell>(cell: z.ZodType<Cell, unknown>): z.ZodType<Grid<Cell>, unknown> {
  return z.partialRecord(NotificationKind, z.partialRecord(NotifiedRole, cell));
}

export const NotificationSettings = z.object({
  /** One entry for each checkbox. */
  choices: gridOf(z.object({ enabled: z.boolean(), byDefault: z.boolean(), forced: z.boolean() })),
  /** Off, notifications reach only the inbox. */
  mail: z.boolean(),
  /** A daily mail of the turns that are overdue. */
  digest: z.boolean(),
  canEdit: z.boolean(),
  /** Whether this server can send mail at all. */
  hasMailServer: z.boolean(),
});
export type NotificationSettings = z.infer<typeof NotificationSettings>;

export const NotificationEdit = z.object({
  choices: gridOf(Flag).optional(),
  mail: Flag.optional(),
  digest: Flag.optional(),
});
export type NotificationEdit = z.infer<typeof NotificationEdit>;

/** An item of activity in someone's inbox, under the same id. It quotes no comment. */
export const InboxItem = Activity.pick({
  id: true,
  type: true,
  user: true,
  behalfOf: true,
  action: true,
  change: true,
  url: true,
  time: true,
}).extend({
  details: ActivityDetails,
  title: z.string(),
  isRead: z.boolean(),
  isMention: z.boolean().optional(),
});
export type InboxItem = z.infer<typeof InboxItem>;

declare module '../rooms.ts' {
  interface Snapshots {
    /** The newest items, newest first. */
    inbox: { items: InboxItem[] };
  }
}

export const notificationEvents = [
  event('notification.added', {
    to: z.array(z.string()),
    item: InboxItem,
    activity: Activity.pick({ topic: true, depot: true, projects: true }),
  }),
  event('notifications.read', { user: z.string(), ids: z.array(z.int()) }),
] as const;

export const notificationLiveEvents = [
  event('notification.added', { item: InboxItem }),
  event('notifications.read', { ids: z.array(z.int()) }),
] as const;

const OwnerParams = z.object({ id: z.string() });
const OneSetting = z.object({ notifications: NotificationSettings });
const reading = { params: OwnerParams, reply: OneSetting };
const editing = { ...reading, body: NotificationEdit };

export const notificationCalls = {
  'GET /users/:id/notifications': { summary: "Get a user's notification settings", ...reading },
  'PATCH /users/:id/notifications': { summary: 'Change your notification settings', ...editing },
  'GET /groups/:id/notifications': {
    summary: "Get the notification settings of a group's mailing list",
    ...reading,
  },
  'PATCH /groups/:id/notifications': {
    summary: "Change the notification settings of a group's mailing list",
    ...editing,
  },
  'GET /inbox': {
    summary: 'List your newest notifications',
    reply: z.object({ items: z.array(InboxItem) }),
  },
  'POST /inbox/read': {
    summary: 'Mark some of your notifications as read, or all',
    body: z.object({ ids: listOf(Id).optional() }),
    reply: Nothing,
  },
  'GET /reviews/:id/comments/notify': {
    summary: 'Tell how many of your comments wait to be mailed, and until when',
    params: IdParams,
    reply: z.object({ count: z.int(), due: Time.nullable() }),
  },
  'POST /reviews/:id/comments/notify': {
    summary: 'Mail your waiting comments now',
    params: IdParams,
    reply: z.object({ count: z.int() }),
  },
  'GET /unsubscribe/:key': {
    summary: "Lead a browser that opens a mail's List-Unsubscribe address to the page that asks",
    open: true,
    internal: true,
    params: z.object({ key: z.string() }),
    reply: Nothing,
  },
  'POST /unsubscribe/:key': {
    summary: "Stop a user's mail about one review, or all of it, with the key from a mail",
    open: true,
    params: z.object({ key: z.string() }),
    body: z.object({ review: blankable(Id) }),
    reply: Nothing,
  },
} satisfies CallTable;
