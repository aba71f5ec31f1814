// Decides which of the people concerned want to be notified.
import type { Activity, ActivityAction } from '../../contracts/feeds/activity.ts';
import type {
  Grid,
  NotificationKind,
  NotifiedRole,
  SiteChoice,
} from '../../contracts/feeds/notifications.ts';

const ON_REVIEW: NotifiedRole[] = ['is_author', 'is_reviewer'];

/** The roles that have a checkbox. Anyone concerned in another way is always notified. */
const CHECKBOXES: Record<NotificationKind, readonly NotifiedRole[]> = {
  review_new: ['is_author', 'is_member'],
  review_files: [...ON_REVIEW, 'is_moderator'],
  review_tests: [...ON_REVIEW, 'is_moderator'],
  review_vote: ON_REVIEW,
  review_state: ['is_self', ...ON_REVIEW],
  review_join_leave: ['is_reviewer'],
  review_comment_new: ON_REVIEW,
  review_comment_update: ON_REVIEW,
  review_comment_liked: ['is_commenter'],
  review_changelist_commit: [...ON_REVIEW, 'is_member', 'is_moderator'],
};

export const NOTIFICATION_KINDS = Object.keys(CHECKBOXES) as NotificationKind[];

const GROUP_ROLES: NotifiedRole[] = ['is_member', 'is_reviewer', 'is_moderator'];

export function checkboxesOf(kind: NotificationKind, isGroup: boolean): NotifiedRole[] {
  return CHECKBOXES[kind].filter((role) => !isGroup || GROUP_ROLES.includes(role));
}

const KIND_OF_ACTION: Partial<Record<ActivityAction, NotificationKind>> = {
  requested: 'review_new',
  'updated files in': 'review_files',
  'passed tests for': 'review_tests',
  'failed tests for': 'review_tests',
  'voted up': 'review_vote',
  'voted down': 'review_vote',
  'cleared their vote on': 'review_vote',
  approved: 'review_state',
  'automatically approved': 'review_state',
  rejected: 'review_state',
  archived: 'review_state',
  'requested revisions to': 'review_state',
  'requested further review of': 'review_state',
  joined: 'review_join_leave',
  left: 'review_join_leave',
  'edited reviewers on': 'review_join_leave',
  'made their vote required on': 'review_join_leave',
  'made their vote optional on': 'review_join_leave',
  'commented on': 'review_comment_new',
  'commented on the description for': 'review_comment_new',
  'replied to a comment on': 'review_comment_new',
  'edited a comment on': 'review_comment_update',
  'opened an issue on': 'review_comment_update',
  'reopened an issue on': 'review_comment_update',
  'liked a comment on': 'review_comment_liked',
  committed: 'review_changelist_commit',
};

/** What is `addressed` to someone has no checkbox, and goes to nobody else. */
export type NoticeKind = NotificationKind | 'addressed';

/** Undefined for an item that notifies nobody. */
export function kindOf({ action, details }: Activity): NoticeKind | undefined {
  return details.addressees ? 'addressed' : KIND_OF_ACTION[action];
}

export interface Choices {
  site: Grid<SiteChoice>;
  own: Grid<boolean>;
}

export interface Checkbox {
  enabled: boolean;
  byDefault: boolean;
  forced: boolean;
}

export function checkboxFor(
  kind: NotificationKind,
  role: NotifiedRole,
  { site, own }: Choices,
): Checkbox {
  const choice = site[kind]?.[role] ?? (role === 'is_self' ? 'Disabled' : 'Enabled');
  const forced = choice.startsWith('Forced');
  const byDefault = choice.endsWith('Enabled');
  return { enabled: forced ? byDefault : (own[kind]?.[role] ?? byDefault), byDefault, forced };
}

/** Why someone is concerned: a role, or a reason without a checkbox. A mention overrides muting. */
export type Relation = NotifiedRole | 'mentioned' | 'subscribed';

/** One enabled relation is enough. */
export function wants(kind: NoticeKind, ties: Iterable<Relation>, choices: Choices): boolean {
  if (kind === 'addressed') return true;
  return [...ties].some((tie) => {
    const role = CHECKBOXES[kind].find((one) => one === tie);
    return role === undefined || checkboxFor(kind, role, choices).enabled;
  });
}
