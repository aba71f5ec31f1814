// From what a provider says of someone to their account, its groups and its role.

import {
  Email,
  type Identity,
  type User,
  UserId,
} from '../../../models/contracts/accounts/users.ts';
import { Label } from '../../../models/contracts/primitives.ts';
import { checkEnabled } from '../../access/authenticate.ts';
import { transactOnDirectory } from '../../access/directory.ts';
import { findAccount } from '../../access/registry.ts';
import { type Context, SYSTEM, type Transaction } from '../../core/context.ts';
import { Conflict, Forbidden } from '../../core/errors.ts';
import { setMembership } from '../groups/index.ts';
import { saveUser, storeOutsideUser } from '../users/index.ts';
import { nameOf, type Profile, settingsOf } from './provider.ts';

export interface Admitted {
  user: User;
  /** How long until the provider must vouch for them again. */
  hours?: number;
}

export function findHolder({ db }: Context, { subject }: Identity): Promise<User | null> {
  // `$gt` lets MongoDB use the partial index.
  return db.users.findOne({ 'identities.subject': { $eq: subject, $gt: '' } });
}

export function checkAllowed({ app: { settings } }: Context, { identity, isIn }: Profile): void {
  const { allowed_groups } = settingsOf(settings, identity.provider);
  if (allowed_groups.length === 0 || allowed_groups.some(isIn)) return;
  throw new Forbidden(
    `At ${nameOf(settings, identity.provider)}, ${identity.name} is in no group that may use Waggle.`,
  );
}

/** Many providers name people by an address, of which the first part will do. */
function userIdFor(name: string): string | undefined {
  const [local = ''] = name.split('@');
  const words = local.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*/gu) ?? [];
  return UserId.safeParse(words.join('-')).data;
}

async function createAccount(tx: Transaction, profile: Profile): Promise<User> {
  const { identity } = profile;
  const provider = nameOf(tx.app.settings, identity.provider);
  const advice = `log in to it and link ${provider} on its Account page`;
  if (!settingsOf(tx.app.settings, identity.provider).create_accounts) {
    throw new Forbidden(`No account is linked to ${identity.name}. If you have one, ${advice}.`);
  }
  const id = userIdFor(identity.name);
  if (!id) throw new Forbidden(`${provider} calls you ${identity.name}, which makes no user name.`);

  // Whoever can choose their name or address at the provider must not get an account by it.
  const email = Email.safeParse(profile.email).data;
  const isTaken = (what: string): Conflict =>
    new Conflict(
      `An account with the ${what} exists already. If it is yours, ${advice}. If not, ask an administrator for one.`,
    );
  if (await findAccount(tx.db, id)) throw isTaken(`name ${id}`);
  if (email && (await tx.db.users.count({ emails: email }))) throw isTaken(`address ${email}`);

  return storeOutsideUser(tx, {
    id,
    fullName: Label.safeParse(profile.fullName).data ?? id,
    emails: email ? [email] : [],
    identities: [identity],
  });
}

/** Brings the mapped groups and the role in line. A super user's role is never the provider's. */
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

/** The account of someone who has signed in at a provider. At their first time it is made. */
export async function admit(ctx: Context, profile: Profile): Promise<Admitted> {
  checkAllowed(ctx, profile);
  const user = await transactOnDirectory({ ...ctx, actor: SYSTEM }, async (tx) => {
    const account = (await findHolder(tx, profile.identity)) ?? (await createAccount(tx, profile));
    checkEnabled(account);
    return followProvider(tx, account, profile);
  });
  return { user, hours: settingsOf(ctx.app.settings, profile.identity.provider).session_hours };
}
