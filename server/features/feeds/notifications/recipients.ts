import type { Activity } from '../../../../models/contracts/feeds/activity.ts';
import {
  kindOf,
  type NoticeKind,
  type Relation,
  wants,
} from '../../../../models/rules/feeds/notifications.ts';
import { asPrincipal, bareId, isGroup } from '../../../../models/rules/people/principals.ts';
import { findAudience } from '../../../access/audience.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { findReview } from '../../reviews/index.ts';
import { audienceOf, type NotificationSource, type RecipientGroup } from './audience.ts';
import { choicesOf } from './choices.ts';

/** These mails also go to whoever acted, since they start or end the review's mail thread. */
const ALSO_TO_ACTOR: NoticeKind[] = ['review_new', 'review_files', 'review_changelist_commit'];

export interface Recipients {
  /** Users. */
  inbox: string[];
  /** Those of `inbox` whom it mentions. */
  mentioned: string[];
  /** Users, and groups that have a mailing list. */
  mail: string[];
}

type Channel = 'inbox' | 'mail';
type Ties = Map<string, Set<Relation>>;

function tie(ties: Ties, principal: string, one: Relation): void {
  ties.set(principal, (ties.get(principal) ?? new Set<Relation>()).add(one));
}

/** Those of these users who may see an item. */
export async function readersAmong(
  ctx: Context,
  item: Activity,
  ids: Iterable<string>,
): Promise<Set<string>> {
  const enabled = { id: { $in: [...ids] }, disabled: { $ne: true } };
  const users = await findAudience(ctx, 'users', enabled);
  const { directory } = ctx.actor;
  const readers = users.filter(({ id, role }) =>
    can({ id, role, directory }, 'activity.view', item),
  );
  return new Set(readers.map(({ id }) => id));
}

/** A mailing list stands in for its members only if every one of them may see the item. */
export function listFor(
  { actor }: Context,
  principal: string,
  readers: ReadonlySet<string>,
): string | null {
  const group = isGroup(principal) ? actor.directory.groups.get(bareId(principal)) : undefined;
  if (!group?.useMailingList) return null;
  const members = [...actor.directory.membersOf(group.id)];
  return members.length > 0 && members.every((id) => readers.has(id)) ? group.emailAddress : null;
}

function tiesOf(
  ctx: Context,
  concerns: readonly RecipientGroup[],
  readers: ReadonlySet<string>,
): Record<Channel, Ties> {
  const ties: Record<Channel, Ties> = { inbox: new Map(), mail: new Map() };
  for (const [principals, one] of concerns) {
    for (const principal of principals) {
      const users = [...ctx.actor.directory.expand([principal])].filter((id) => readers.has(id));
      for (const id of users) tie(ties.inbox, id, one);
      for (const id of listFor(ctx, principal, readers) ? [principal] : users)
        tie(ties.mail, id, one);
    }
  }
  return ties;
}

function settleActor(
  { app }: Context,
  { item, kind }: NotificationSource,
  ties: Record<Channel, Ties>,
): void {
  // A commit can fail long after it was requested, so its requester is notified too.
  if (item.details.reason === 'commitFailed') return;
  ties.inbox.delete(item.user);
  if (kind === 'review_state' && ties.mail.has(item.user)) {
    ties.mail.set(item.user, new Set(['is_self']));
  } else if (!ALSO_TO_ACTOR.includes(kind) && !app.settings.mail.notify_self) {
    ties.mail.delete(item.user);
  }
}

/** Who is notified of an item, by their part in it, their settings and what they may see now. */
export async function recipientsOf(ctx: Context, item: Activity): Promise<Recipients> {
  const kind = kindOf(item);
  if (!kind) return { inbox: [], mentioned: [], mail: [] };
  const review = item.details.review ? await findReview(ctx, item.details.review) : null;
  const occasion = { item, kind, review };
  const concerns = await audienceOf(ctx, occasion);
  const everyone = ctx.actor.directory.expand(concerns.flatMap(([principals]) => principals));
  const ties = tiesOf(ctx, concerns, await readersAmong(ctx, item, everyone));
  settleActor(ctx, occasion, ties);

  const { mentions, notifications: site } = ctx.app.settings;
  const excluded = [...mentions.user_exclude_list, ...mentions.group_exclude_list.map(asPrincipal)];
  const isHushed = (id: string): boolean =>
    (review?.draft === true && id !== review.author) ||
    Boolean(review?.participants.some((one) => one.id === id && one.notificationsDisabled));
  const chosenBy = await choicesOf(ctx, [...ties.inbox.keys(), ...ties.mail.keys()]);
  const hearing = (all: Ties): string[] =>
    [...all]
      .filter(([id, own]) => !excluded.includes(id) && (own.has('mentioned') || !isHushed(id)))
      .filter(([id, own]) => wants(kind, own, { site, own: chosenBy(id).choices }))
      .map(([id]) => id);

  const isMailed = kind !== 'review_changelist_commit' || !site.disable_change_emails;
  const inbox = hearing(ties.inbox);
  return {
    inbox,
    mentioned: inbox.filter((id) => ties.inbox.get(id)?.has('mentioned')),
    mail: isMailed ? hearing(ties.mail).filter((id) => chosenBy(id).mail) : [],
  };
}
