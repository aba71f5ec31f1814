import type { UserSummary } from '../../../../models/contracts/feeds/wall.ts';
import { findAudience } from '../../../access/audience.ts';
import { authorize } from '../../../access/policy.ts';
import { type Context, unrestricted } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import type { StoredFile } from '../../../http/route.ts';
import { loadAvatar } from '../../people/index.ts';
import { isWorkingLink } from './displays.ts';

export type SummaryOf = (user: string) => UserSummary;

export async function loadUserSummaries(ctx: Context, ids: readonly string[]): Promise<SummaryOf> {
  const users = await findAudience(ctx, 'users', { id: { $in: [...new Set(ids)] } });
  const byId = new Map(users.map((user) => [user.id, user]));
  return (id) => {
    const user = byId.get(id);
    const name = (ctx.app.settings.users.display_fullname && user?.fullName) || id;
    return { id, name, avatar: user?.avatar ?? null, ...(user?.service && { isAgent: true }) };
  };
}

/** A display has no account, so its link authorizes it. It gets only pictures whose id it knows. */
export async function loadPicture(
  ctx: Context,
  { id, avatar }: { id: string; avatar: string },
  displaySecret: string | undefined,
): Promise<StoredFile> {
  const isDisplay = displaySecret !== undefined && (await isWorkingLink(ctx.app, displaySecret));
  if (!isDisplay) authorize(ctx.actor, 'site.view');
  if ((await ctx.db.users.count({ id, avatar })) === 0) {
    throw new NotFound('There is no such picture.');
  }
  return loadAvatar(unrestricted(ctx), id);
}
