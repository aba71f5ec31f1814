// Maps a provider's profile to an account, its groups and its role.

import {
  Email,
  type Identity,
  type Provider,
  type User,
} from '../../../../models/contracts/people/users.ts';
import { checkEnabled } from '../../../access/authenticate.ts';
import { transactOnDirectory } from '../../../access/directory.ts';
import { type Context, SYSTEM, type Transaction } from '../../../core/context.ts';
import { Forbidden } from '../../../core/errors.ts';
import { setMembership } from '../groups/index.ts';
import { saveUser, saveUserQuietly } from '../users/index.ts';
import { planAccount, storePlanned } from './new-account.ts';
import { addNewcomer, removeNewcomer } from './newcomers.ts';
import { nameOf, type Profile, settingsOf } from './provider.ts';

export interface Admitted {
  user: User;
  /** How long until the provider must vouch for them again. */
  hours?: number;
}

export function findHolder(
  { db }: Context,
  { subject }: Pick<Identity, 'subject'>,
): Promise<User | null> {
  // `$gt` lets MongoDB use the partial index.
  return db.users.findOne({ 'identities.subject': { $eq: subject, $gt: '' } });
}

export function identitiesBesides({ identities = [] }: User, provider: Provider): Identity[] {
  return identities.filter((identity) => identity.provider !== provider);
}

export function withIdentity(user: User, identity: Identity): User {
  return { ...user, identities: [...identitiesBesides(user, identity.provider), identity] };
}

/** Whether the settings name one of their groups, or the domain of their address. */
function isListed({ app: { settings } }: Context, profile: Profile): boolean {
  const { identity, email, isVerified, isIn } = profile;
  const provider = settingsOf(settings, identity.provider);
  const domain = isVerified && Email.safeParse(email).data?.split('@')[1];
  const domains = 'allowed_domains' in provider ? provider.allowed_domains : [];
  return provider.allowed_groups.some(isIn) || domains.some((one) => one === domain);
}

export function isAllowed(ctx: Context, profile: Profile): boolean {
  const { allowed_groups } = settingsOf(ctx.app.settings, profile.identity.provider);
  return allowed_groups.length === 0 || isListed(ctx, profile);
}

export function checkAllowed(ctx: Context, profile: Profile): void {
  if (isAllowed(ctx, profile)) return;
  const { provider, name } = profile.identity;
  throw new Forbidden(
    `At ${nameOf(ctx.app.settings, provider)}, ${name} is in no group that may use Waggle. Its administrators can add you to one.`,
  );
}

/** Updates the mapped groups and the role. A provider never changes a super user's role. */
export async function followProvider(tx: Transaction, user: User, profile: Profile): Promise<User> {
  const { groups, admin_groups } = settingsOf(tx.app.settings, profile.identity.provider);
  for (const group of new Set(groups.map(({ to }) => to))) {
    const isMember = groups.some(({ from, to }) => to === group && profile.isIn(from));
    await setMembership(tx, group, user.id, isMember);
  }

  const role = admin_groups.some(profile.isIn) ? 'admin' : 'user';
  if (admin_groups.length === 0 || user.role === 'super' || user.role === role) return user;
  await tx.record({ type: 'access.changed', data: { user: user.id } });
  return saveUser(tx, { ...user, role });
}

/** Stores the time of a sign-in. It records an event only if the identity was marked as removed. */
async function noteSignIn(
  tx: Transaction,
  user: User,
  { provider, signedIn }: Identity,
): Promise<User> {
  const known = user.identities?.find((identity) => identity.provider === provider);
  if (!known) return user;
  const noted = withIdentity(user, { ...known, signedIn, removed: undefined });
  if (known.removed) return saveUser(tx, noted);
  await saveUserQuietly(tx, noted);
  return noted;
}

/**
 * Null if they must wait for an administrator. LDAP is the organisation's own directory, but an
 * OpenID provider may know anyone.
 */
async function welcome(tx: Transaction, profile: Profile): Promise<User | null> {
  const account = await planAccount(tx, profile);
  // At such a provider people can often choose their name, so that alone claims nothing.
  const isProved = !account.claimsBy || (account.claimsBy === 'email' && profile.isVerified);
  if (profile.identity.provider === 'ldap' || (isListed(tx, profile) && isProved)) {
    await removeNewcomer(tx, profile.identity);
    return storePlanned(tx, account);
  }
  await addNewcomer(tx, profile, account.claimsBy && account.id);
  return null;
}

/** The account of someone who has signed in at a provider. At their first time it is made. */
export async function admit(ctx: Context, profile: Profile): Promise<Admitted> {
  checkAllowed(ctx, profile);
  const user = await transactOnDirectory({ ...ctx, actor: SYSTEM }, async (tx) => {
    const account = (await findHolder(tx, profile.identity)) ?? (await welcome(tx, profile));
    if (!account) return null;
    checkEnabled(account);
    return followProvider(tx, await noteSignIn(tx, account, profile.identity), profile);
  });
  if (!user) {
    throw new Forbidden(
      'You have no account here yet. An administrator has been asked to admit you: sign in again once they have.',
    );
  }
  return { user, hours: settingsOf(ctx.app.settings, profile.identity.provider).session_hours };
}
