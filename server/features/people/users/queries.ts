import type { User, UserFilter, UserView } from '../../../../models/contracts/people/users.ts';
import { bareId } from '../../../../models/rules/people/principals.ts';
import { findAccount } from '../../../access/auth-cache.ts';
import { authorize, can } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Actor, Context } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';

export async function loadUser(ctx: Context, id: string): Promise<User> {
  authorize(ctx.actor, 'site.view');
  const user = await findAccount(ctx.db, id);
  if (!user) throw new NotFound(`There is no user ${id}.`);
  return user;
}

export function listUsers(ctx: Context, { ids, group, max }: UserFilter = {}): Promise<User[]> {
  authorize(ctx.actor, 'site.view');
  const members = group === undefined ? null : ctx.actor.directory.membersOf(bareId(group));
  const wanted = members ? (ids ?? [...members]).filter((id) => members.has(id)) : ids;
  return ctx.db.users.find(wanted ? { id: { $in: wanted } } : {}, { sort: { id: 1 }, limit: max });
}

export function isAway({ away }: User): boolean {
  return away !== null && (away.until === null || away.until > now());
}

export function presentUser(viewer: Actor, account: User): UserView {
  const { service, disabled = false, hasSecondFactor, identities, unclaimed, ...user } = account;
  const emails = can(viewer, 'user.seeAddresses') ? user.emails : [];
  const email = emails[0] ?? null;
  return {
    ...user,
    disabled,
    ...(unclaimed && { unclaimed: true }),
    type: service ? 'service' : 'standard',
    away: isAway(user) ? user.away : null,
    email,
    emails,
    User: user.id,
    FullName: user.fullName,
    Email: email,
  };
}
