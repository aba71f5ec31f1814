import type { NewServiceAccount } from '../../../../models/contracts/people/tokens.ts';
import {
  type NewUser,
  type PasswordChange,
  Role,
  type User,
  type UserEdit,
} from '../../../../models/contracts/people/users.ts';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { findAccount } from '../../../access/auth-cache.ts';
import { changeDirectory } from '../../../access/directory.ts';
import { hashPassword } from '../../../access/passwords.ts';
import { authorize } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict, invalidField } from '../../../core/errors.ts';
import { loadInstallation, updateInstallation } from '../../../core/installation.ts';
import { invalidate } from '../../../core/revisions.ts';
import { transact } from '../../../core/transact.ts';
import type { Origin } from '../../../http/caller.ts';
import { loadUser } from './queries.ts';
import { signOutElsewhere } from './sessions.ts';

/** Commits are credited by address, so no two accounts may share one. */
async function checkAddressesFree(tx: Transaction, user: User, field: string): Promise<void> {
  const owner = await tx.db.users.findOne({ emails: { $in: user.emails }, id: { $ne: user.id } });
  const taken = user.emails.find((email) => owner?.emails.includes(email));
  if (owner) throw invalidField(field, `${taken} belongs to the account ${owner.id}.`);
}

/** The directory knows roles and disabled accounts, since requirements depend on them. */
async function updateDirectory(
  tx: Transaction,
  before: User | null,
  { role, disabled = false }: User,
): Promise<void> {
  if ((before?.role ?? 'user') !== role || (before?.disabled ?? false) !== disabled)
    await changeDirectory(tx);
}

async function insertUser(tx: Transaction, user: User): Promise<void> {
  if (await findAccount(tx.db, user.id)) throw invalidField('User', 'That name is taken.');
  await checkAddressesFree(tx, user, 'Email');
  await tx.db.users.insert(user);
  const people = await tx.db.users.find(unindexed({ service: { $exists: false } }), { limit: 3 });
  // The directory also knows the service accounts, and whether a person is the only one.
  if (user.service || people.length < 3) await changeDirectory(tx);
  else await updateDirectory(tx, null, user);
}

function blankUser({ User: id, FullName = id }: NewServiceAccount): User {
  return {
    id,
    fullName: FullName,
    emails: [],
    role: 'user',
    avatar: null,
    away: null,
    created: now(),
  };
}

/** Stores an account. The caller has checked the right to, and hashed the password. */
export async function storeUser(tx: Transaction, input: NewUser, hash: string): Promise<User> {
  const user: User = { ...blankUser(input), emails: [input.Email], role: input.role ?? 'user' };
  await insertUser(tx, user);
  await tx.db.passwords.insert({ id: user.id, hash });
  await tx.record({ type: 'user.added', data: { user } });
  if (user.role === 'super') await endSetup(tx);
  return user;
}

/** Stores an account without a password: for someone whom a provider vouches for, or from an import. */
export async function storeOutsideUser(
  tx: Transaction,
  profile: Pick<User, 'id' | 'fullName' | 'emails' | 'identities' | 'unclaimed'>,
): Promise<User> {
  const user: User = { ...blankUser({ User: profile.id }), ...profile };
  await insertUser(tx, user);
  await tx.record({ type: 'user.added', data: { user } });
  return user;
}

/** Gives an imported account to its person. The caller has made sure that it is theirs. */
export async function claimUser(
  tx: Transaction,
  {
    id,
    ...given
  }: Pick<User, 'id' | 'emails'> & Partial<Pick<User, 'fullName' | 'role' | 'identities'>>,
  hash?: string,
): Promise<User> {
  const { unclaimed, ...account } = await loadUser(tx, id);
  if (!unclaimed) throw new Conflict(`The account ${id} has been claimed already.`);
  const user = { ...account, ...given };
  await checkAddressesFree(tx, user, 'Email');
  if (hash) {
    await tx.db.passwords.delete({ id });
    await tx.db.passwords.insert({ id, hash });
  }
  return saveUser(tx, user);
}

export function createServiceAccount(ctx: Context, input: NewServiceAccount): Promise<User> {
  authorize(ctx.actor, 'user.create', 'user');
  return transact(ctx, async (tx) => {
    const user: User = { ...blankUser(input), service: true };
    await insertUser(tx, user);
    await tx.record({ type: 'serviceaccount.added', data: { user } });
    return user;
  });
}

/** Once a super user exists, the set-up link stops working. A new site requires a login. */
async function endSetup(tx: Transaction): Promise<void> {
  if ((await loadInstallation(tx.db)).setupToken === null) return;
  await updateInstallation(tx.db, { setupToken: null, requireLogin: true });
  await tx.record({ type: 'access.changed', data: { user: null } });
}

export async function createUser(ctx: Context, input: NewUser): Promise<User> {
  authorize(ctx.actor, 'user.create', input.role ?? 'user');
  const hash = await hashPassword(input.Password);
  return transact(ctx, (tx) => storeUser(tx, input, hash));
}

export async function checkNotLastSuper(tx: Transaction, { id, role }: User): Promise<void> {
  // This write makes two such checks collide, so two super users cannot each count on the other.
  await invalidate(tx.db, 'users');
  const others = { role: 'super', id: { $ne: id }, disabled: { $ne: true } } as const;
  if (role === 'super' && (await tx.db.users.count(others)) === 0) {
    throw new Conflict(`${id} is the only super user. Make another one first.`);
  }
}

async function checkRoleChange(tx: Transaction, user: User, role: Role): Promise<void> {
  authorize(tx.actor, 'user.setRole');
  if (Role.options.indexOf(role) > Role.options.indexOf(user.role)) {
    authorize(tx.actor, 'site.grant');
  }
  await checkNotLastSuper(tx, user);
  if (role === 'super') await endSetup(tx);
}

/** For a change that nobody sees, such as the time of a sign-in. It records no event. */
export function saveUserQuietly({ db }: Transaction, user: User): Promise<void> {
  return db.users.replace({ id: user.id }, user);
}

export async function saveUser(tx: Transaction, user: User): Promise<User> {
  const before = await tx.db.users.findOne({ id: user.id });
  await tx.db.users.replace({ id: user.id }, user);
  await updateDirectory(tx, before, user);
  await tx.record({ type: 'user.updated', data: { user } });
  return user;
}

export function editUser(ctx: Context, id: string, edit: UserEdit): Promise<User> {
  return transact(ctx, async (tx) => {
    const current = await loadUser(tx, id);
    authorize(tx.actor, 'user.edit', current);

    const user: User = {
      ...current,
      fullName: edit.fullName ?? current.fullName,
      emails: [...new Set(edit.emails ?? current.emails)],
      role: edit.role ?? current.role,
      away: edit.away === undefined ? current.away : edit.away,
    };
    if (user.service && (user.emails.length > 0 || user.role !== 'user')) {
      throw new Conflict('A service account has no mail address, and is no administrator.');
    }
    // The link that resets a password goes to the main address.
    if (user.emails[0] !== current.emails[0]) {
      authorize(tx.actor, 'user.secure', current);
      await tx.db.passwordResets.delete({ user: user.id });
    }
    await checkAddressesFree(tx, user, 'emails');
    if (user.role !== current.role) {
      await checkRoleChange(tx, current, user.role);
      await tx.record({ type: 'access.changed', data: { user: user.id } });
    }
    return saveUser(tx, user);
  });
}

export async function checkCurrentPassword(
  ctx: Context,
  user: string,
  password: string | undefined,
  address: string,
): Promise<void> {
  if (password === undefined) throw invalidField('currentPassword', 'Is required.');
  const stored = await ctx.db.passwords.findOne({ id: user });
  if (!(await ctx.app.passwordGuard.check({ user, password, address }, stored?.hash ?? null))) {
    throw invalidField('currentPassword', 'That is not your current password.');
  }
}

/** Sets a password, and signs its user out everywhere else. Tokens stay valid. */
export async function changePassword(
  ctx: Context,
  id: string,
  input: PasswordChange,
  origin: Origin,
): Promise<void> {
  const user = await loadUser(ctx, id);
  authorize(ctx.actor, 'user.secure', user);
  if (user.service) throw new Conflict('A service account has no password. Give it a token.');
  if (ctx.actor.id === user.id) {
    await checkCurrentPassword(ctx, user.id, input.currentPassword, origin.address);
  }
  await storePassword(ctx, user.id, input.password, origin.session);
}

/** Ends the user's sessions, except for `kept`. */
export async function storePassword(
  ctx: Context,
  user: string,
  password: string,
  kept: Origin['session'],
): Promise<void> {
  const hash = await hashPassword(password);
  await transact(ctx, async (tx) => {
    await tx.db.passwords.update({ id: user }, { $set: { hash } }, { upsert: true });
    await tx.record({ type: 'password.changed', data: { user } });
    await signOutElsewhere(tx, user, kept);
  });
}
