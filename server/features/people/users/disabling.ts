import type { User } from '../../../../models/contracts/people/users.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { retireKeys } from '../keys/index.ts';
import { checkNotLastSuper, saveUser } from './commands.ts';
import { loadUser } from './queries.ts';
import { signOutElsewhere } from './sessions.ts';
import { revokeAllTokens } from './tokens.ts';

/** A disabled account keeps its name, work and memberships, but nobody can act as it. */
export function setDisabled(ctx: Context, id: string, disabled: boolean): Promise<User> {
  return transact(ctx, async (tx) => {
    const user = await loadUser(tx, id);
    authorize(tx.actor, 'user.disable', user);
    if (!disabled) authorize(tx.actor, 'user.enable', user.role);
    if (disabled === (user.disabled ?? false)) return user;
    if (user.id === tx.actor.id) throw new Conflict('You cannot disable your own account.');
    if (disabled) await checkNotLastSuper(tx, user);

    // Also when enabling: a token that was created during the disabling must not become usable.
    await revokeAllTokens(tx, user.id);
    await retireKeys(tx, user.id);
    await tx.db.passwordResets.delete({ user: user.id });
    await signOutElsewhere(tx, user.id, null);
    return saveUser(tx, { ...user, disabled });
  });
}
