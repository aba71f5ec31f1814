import type { Confirmation, SignOnView } from '../../../../models/contracts/people/sign-on.ts';
import type { User } from '../../../../models/contracts/people/users.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import type { Origin } from '../../../http/caller.ts';
import { checkCurrentPassword, loadUser } from '../users/index.ts';

export async function hasPassword({ db }: Context, { id }: User): Promise<boolean> {
  return (await db.passwords.count({ id })) > 0;
}

export async function loadSignOn(ctx: Context, id: string): Promise<SignOnView> {
  const user = await loadUser(ctx, id);
  authorize(ctx.actor, 'user.viewSettings', user);
  const factor = user.hasSecondFactor && (await ctx.db.secondFactors.findOne({ id: user.id }));
  return {
    hasPassword: await hasPassword(ctx, user),
    secondFactor: factor ? { recoveryCodesLeft: factor.recoveryCodes.length } : null,
    identities: (user.identities ?? []).map(({ provider, name }) => ({ provider, name })),
  };
}

/**
 * The account whose sign-in methods are to change. That takes a fresh proof, not just a session.
 */
export async function loadConfirmed(
  ctx: Context,
  id: string,
  { currentPassword }: Confirmation,
  { address }: Origin,
): Promise<User> {
  const user = await loadUser(ctx, id);
  authorize(ctx.actor, 'user.secure', user);
  if (user.id === ctx.actor.id && (await hasPassword(ctx, user))) {
    await checkCurrentPassword(ctx, user.id, currentPassword, address);
  }
  return user;
}
