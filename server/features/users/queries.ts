import type { User, UserView } from '../../../models/contracts/users.ts';
import { findAccount } from '../../access/authenticate.ts';
import { authorize, can } from '../../access/policy.ts';
import type { Actor, Context } from '../../core/context.ts';
import { NotFound } from '../../core/errors.ts';

export async function loadUser(ctx: Context, id: string): Promise<User> {
  authorize(ctx.actor, 'site.view');
  const user = await findAccount(ctx.db, id);
  if (!user) throw new NotFound(`There is no user ${id}.`);
  return user;
}

export function listUsers(
  ctx: Context,
  { ids, max }: { ids?: string[]; max?: number } = {},
): Promise<User[]> {
  authorize(ctx.actor, 'site.view');
  return ctx.db.users.find(ids ? { id: { $in: ids } } : {}, { sort: { id: 1 }, limit: max });
}

export function presentUser(viewer: Actor, user: User): UserView {
  const emails = can(viewer, 'user.seeAddresses') ? user.emails : [];
  const email = emails[0] ?? null;
  return {
    ...user,
    type: 'standard',
    email,
    emails,
    User: user.id,
    FullName: user.fullName,
    Email: email,
  };
}
