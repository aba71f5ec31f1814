import { Email, type User, UserId } from '../../../../models/contracts/people/users.ts';
import { Label } from '../../../../models/contracts/primitives.ts';
import { findAccount } from '../../../access/auth-cache.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict, Forbidden } from '../../../core/errors.ts';
import { claimUser, storeOutsideUser } from '../users/index.ts';
import { nameOf, type Profile, settingsOf } from './provider.ts';

/** Many providers use a mail address as the name. The part before the @ becomes the user id. */
function userIdFor(name: string): string | undefined {
  const [local = ''] = name.split('@');
  const words = local.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*/gu) ?? [];
  return UserId.safeParse(words.join('-')).data;
}

async function findUnclaimed({ db }: Context, id: string, email?: string): Promise<User | null> {
  const found =
    (email && (await db.users.findOne({ 'unclaimed.email': email }))) ||
    (await findAccount(db, id));
  return found?.unclaimed && !found.disabled ? found : null;
}

export interface PlannedAccount extends Pick<User, 'id' | 'fullName' | 'emails' | 'identities'> {
  /** What it has in common with the imported account that it would claim. */
  claimsBy?: 'email' | 'name';
}

export function storePlanned(
  tx: Transaction,
  { claimsBy, ...account }: PlannedAccount,
): Promise<User> {
  return (claimsBy ? claimUser : storeOutsideUser)(tx, account);
}

/** The account that someone from a provider would get. Refuses a name or an address that is taken. */
export async function planAccount(
  ctx: Context,
  profile: Pick<Profile, 'identity' | 'fullName' | 'email'>,
): Promise<PlannedAccount> {
  const { identity } = profile;
  const provider = nameOf(ctx.app.settings, identity.provider);
  const advice = `log in to it and link ${provider} on its Account page`;
  if (!settingsOf(ctx.app.settings, identity.provider).create_accounts) {
    throw new Forbidden(`No account is linked to ${identity.name}. If you have one, ${advice}.`);
  }
  const id = userIdFor(identity.name);
  if (!id) throw new Forbidden(`${provider} calls you ${identity.name}, which makes no user name.`);

  // People can often choose their name or address at the provider, so a match must not give them an
  // existing account.
  const email = Email.safeParse(profile.email).data;
  const isTaken = (what: string): Conflict =>
    new Conflict(
      `An account with the ${what} exists already. If it is yours, ${advice}. If not, ask an administrator for one.`,
    );
  const imported = await findUnclaimed(ctx, id, email);
  if (!imported && (await findAccount(ctx.db, id))) throw isTaken(`name ${id}`);
  if (email && (await ctx.db.users.count({ emails: email }))) throw isTaken(`address ${email}`);

  return {
    id: imported?.id ?? id,
    ...(imported && { claimsBy: email && imported.unclaimed?.email === email ? 'email' : 'name' }),
    fullName: Label.safeParse(profile.fullName).data ?? id,
    emails: email ? [email] : [],
    identities: [identity],
  };
}
