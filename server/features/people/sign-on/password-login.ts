import type { LoginInput } from '../../../../models/contracts/people/site.ts';
import type { User } from '../../../../models/contracts/people/users.ts';
import { checkEnabled } from '../../../access/authenticate.ts';
import { recordFailedSignIn } from '../../../access/failed-sign-ins.ts';
import { verifyPassword } from '../../../access/passwords.ts';
import type { Context } from '../../../core/context.ts';
import { NotSignedIn } from '../../../core/errors.ts';
import { type Admitted, admit } from './admission.ts';
import { takeCode } from './codes.ts';
import { askDirectory } from './ldap.ts';

/** An account's own password comes first, so that it works while the directory is down. */
async function findByPassword(
  ctx: Context,
  account: User | null,
  input: LoginInput,
): Promise<Admitted | null> {
  const stored = account && (await ctx.db.passwords.findOne({ id: account.id }));
  if (stored && (await verifyPassword(stored.hash, input.password))) return { user: account };
  const profile = ctx.app.settings.ldap && (await askDirectory(ctx.app, input));
  return profile ? admit(ctx, profile) : null;
}

/** Checks a local or LDAP password, then the second factor. `account` is the one by that name. */
export async function admitByPassword(
  ctx: Context,
  account: User | null,
  input: LoginInput,
  address: string,
): Promise<Admitted> {
  const attempt = { user: account?.id ?? input.username, password: input.password, address };
  const admitted = await ctx.app.passwordGuard.limit(attempt, () =>
    findByPassword(ctx, account, input),
  );
  if (!admitted) {
    recordFailedSignIn(ctx.app, account, attempt);
    throw new NotSignedIn('The user name, password or token is wrong.');
  }
  const { user } = admitted;
  checkEnabled(user);
  if (user.hasSecondFactor) {
    await takeCode(ctx, user.id, input.code).catch((error: unknown) => {
      // The form asks for a code only after the password was taken.
      if (input.code !== undefined) recordFailedSignIn(ctx.app, user, attempt);
      throw error;
    });
  }
  return admitted;
}
