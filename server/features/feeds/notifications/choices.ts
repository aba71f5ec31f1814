import type {
  Grid,
  NotificationEdit,
  NotificationSettings,
} from '../../../../models/contracts/feeds/notifications.ts';
import type { NotificationChoices } from '../../../../models/db/schemas/feeds.ts';
import {
  checkboxesOf,
  checkboxFor,
  NOTIFICATION_KINDS,
} from '../../../../models/rules/feeds/notifications.ts';
import { asPrincipal, isGroup } from '../../../../models/rules/people/principals.ts';
import { findAudience } from '../../../access/audience.ts';
import { authorize, can } from '../../../access/policy.ts';
import { newSecret } from '../../../access/secrets.ts';
import type { Context } from '../../../core/context.ts';
import { Forbidden } from '../../../core/errors.ts';
import { awaitProjections } from '../../../core/projector.ts';
import { transact } from '../../../core/transact.ts';
import { hasMailServer } from '../../../mail/index.ts';
import { loadGroup, loadUser } from '../../people/index.ts';

type Chosen = Omit<NotificationChoices, 'principal' | 'key'>;

const UNCHOSEN: Chosen = { choices: {}, mail: true, digest: false, digestDay: 0 };

export async function choicesOf(
  ctx: Context,
  principals: readonly string[],
): Promise<(principal: string) => Chosen> {
  const rows = await findAudience(ctx, 'notificationChoices', { principal: { $in: principals } });
  const known = new Map(rows.map((row) => [row.principal, row]));
  return (principal) => known.get(principal) ?? UNCHOSEN;
}

/**
 * Creates the row and its key when first needed. It holds only defaults, so no cache goes stale.
 */
export async function storedChoices(
  { db }: Context,
  principal: string,
): Promise<NotificationChoices> {
  const blank = { $setOnInsert: { ...UNCHOSEN, key: newSecret() } };
  const row = await db.notificationChoices.update({ principal }, blank, { upsert: true });
  if (!row) throw new Error(`The notification settings of ${principal} were not stored.`);
  return row;
}

/** Whose settings they are, for someone who may see them. */
export interface Subscriber {
  principal: string;
  canEdit: boolean;
}

export async function userSubscriber(ctx: Context, id: string): Promise<Subscriber> {
  const user = await loadUser(ctx, id);
  authorize(ctx.actor, 'user.viewSettings', user);
  return { principal: user.id, canEdit: ctx.actor.id === user.id };
}

export function groupSubscriber(ctx: Context, id: string): Subscriber {
  const group = loadGroup(ctx, id);
  return { principal: asPrincipal(group.id), canEdit: can(ctx.actor, 'group.edit', group) };
}

export async function loadSettings(
  ctx: Context,
  { principal, canEdit }: Subscriber,
): Promise<NotificationSettings> {
  const { choices: own, mail, digest } = (await choicesOf(ctx, [principal]))(principal);
  const choices: NotificationSettings['choices'] = {};
  for (const kind of NOTIFICATION_KINDS) {
    for (const role of checkboxesOf(kind, isGroup(principal))) {
      const checkbox = checkboxFor(kind, role, { site: ctx.app.settings.notifications, own });
      choices[kind] = { ...choices[kind], [role]: checkbox };
    }
  }
  return { choices, mail, digest, canEdit, hasMailServer: hasMailServer(ctx.app) };
}

export async function editSettings(
  ctx: Context,
  { principal, canEdit }: Subscriber,
  edit: NotificationEdit,
): Promise<void> {
  if (!canEdit) throw new Forbidden('You may not change these notifications.');
  await awaitProjections(ctx);
  await transact(ctx, async (tx) => {
    const current = await storedChoices(tx, principal);
    const choices: Grid<boolean> = {};
    for (const kind of NOTIFICATION_KINDS) {
      choices[kind] = { ...current.choices[kind], ...edit.choices?.[kind] };
    }
    const { mail = current.mail, digest = current.digest } = edit;
    const changes = { choices, mail, digest: digest && !isGroup(principal) };
    await tx.db.notificationChoices.update({ principal }, { $set: changes });
  });
}
