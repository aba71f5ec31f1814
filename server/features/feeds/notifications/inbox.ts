import type { Activity } from '../../../../models/contracts/feeds/activity.ts';
import type { InboxItem } from '../../../../models/contracts/feeds/notifications.ts';
import { PAGE_SIZE } from '../../../../models/rules/rooms.ts';
import { can, signedIn } from '../../../access/policy.ts';
import { visibleTo } from '../../../access/visibility.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Forbidden } from '../../../core/errors.ts';
import type { Broadcasts, RoomDefinitions } from '../../../core/live.ts';
import { awaitProjections } from '../../../core/projector.ts';
import { transact } from '../../../core/transact.ts';
import type { Recipients } from './recipients.ts';
import { titleOf } from './subjects.ts';

async function addItem(
  tx: Transaction,
  activity: Activity,
  users: readonly string[],
  isMention: boolean,
): Promise<void> {
  if (users.length === 0) return;
  const { id, type, user, behalfOf, action, change, url, time, details, topic, depot, projects } =
    activity;
  const title = await titleOf(tx, activity);
  const item = {
    id,
    type,
    user,
    behalfOf,
    action,
    change,
    url,
    time,
    details,
    title,
    isRead: false,
    ...(isMention && { isMention }),
  };
  await tx.db.inbox.insertBatch(users.map((to) => ({ user: to, id, item, at: new Date() })));
  const data = { to: [...users], item, activity: { topic, depot, projects } };
  await tx.record({ type: 'notification.added', data });
}

export async function addToInboxes(
  tx: Transaction,
  activity: Activity,
  { inbox, mentioned }: Recipients,
): Promise<void> {
  const called = new Set(mentioned);
  await addItem(tx, activity, mentioned, true);
  await addItem(
    tx,
    activity,
    inbox.filter((id) => !called.has(id)),
    false,
  );
}

/** An inbox item is listed only while its activity item exists and is visible. */
export async function listInbox(ctx: Context): Promise<InboxItem[]> {
  await awaitProjections(ctx);
  const newest = { sort: { id: -1 }, limit: PAGE_SIZE } as const;
  const rows = await ctx.db.inbox.find({ user: signedIn(ctx.actor) }, newest);
  const ids = rows.map(({ id }) => id);
  const visible = new Set(
    await ctx.db.activity.distinct('id', { id: { $in: ids }, ...visibleTo(ctx.actor) }),
  );
  return rows.filter(({ id }) => visible.has(id)).map(({ item }) => item);
}

export async function markRead(ctx: Context, only?: readonly number[]): Promise<void> {
  const user = signedIn(ctx.actor);
  await awaitProjections(ctx);
  return transact(ctx, async (tx) => {
    const unread = { user, 'item.isRead': false, ...(only && { id: { $in: only } }) };
    const ids = await tx.db.inbox.distinct('id', unread);
    if (ids.length === 0) return;
    await tx.db.inbox.updateAll(unread, { $set: { 'item.isRead': true } });
    await tx.record({ type: 'notifications.read', data: { user, ids } });
  });
}

export const inboxRooms: RoomDefinitions<'inbox'> = {
  inbox: {
    name: /^inbox:(.+)$/,
    showsOnlyRights: true,
    isProjected: true,
    async lists({ db }, user, { kind, reviews }): Promise<boolean> {
      if (kind !== 'reviews') return kind === 'changes';
      return (
        await db.inbox.distinct('user', { 'item.details.review': { $in: reviews } })
      ).includes(user);
    },
    admit({ actor }, user): void {
      if (signedIn(actor) !== user) throw new Forbidden("You may not read someone else's inbox.");
    },
    snapshot: async (ctx) => ({ items: await listInbox(ctx) }),
  },
};

export const inboxBroadcasts: Broadcasts = {
  'notification.added': {
    rooms: ({ to }) => to.map((user) => `inbox:${user}`),
    present: ({ actor }, { type, data: { item, activity } }) =>
      can(actor, 'activity.view', activity) ? { type, data: { item } } : null,
  },
  'notifications.read': {
    rooms: ({ user }) => [`inbox:${user}`],
    present: (_viewer, { type, data: { ids } }) => ({ type, data: { ids } }),
  },
};
