import type { Confirmation, LdapLink } from '../../../../models/contracts/people/sign-on.ts';
import type { Provider, User } from '../../../../models/contracts/people/users.ts';
import { transactOnDirectory } from '../../../access/directory.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, invalidField } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import type { Origin } from '../../../http/caller.ts';
import { loadUser, saveUser, signOutElsewhere } from '../users/index.ts';
import { hasPassword, loadConfirmed } from './account.ts';
import {
  checkAllowed,
  findHolder,
  followProvider,
  identitiesBesides,
  withIdentity,
} from './admission.ts';
import { askDirectory } from './ldap.ts';
import { removeNewcomer } from './newcomers.ts';
import { nameOf, type Profile, settingsOf } from './provider.ts';

/** The actor's own account, if they have shown that they may link an identity to it. */
export async function loadLinkable(
  ctx: Context,
  provider: Provider,
  confirmation: Confirmation,
  origin: Origin,
): Promise<User> {
  const user = await loadConfirmed(ctx, signedIn(ctx.actor), confirmation, origin);
  settingsOf(ctx.app.settings, provider);
  if (user.service) throw new Conflict('A service account has no outside identity.');
  return user;
}

/** Links a provider's identity to the actor's account. `loadLinkable` has checked the right to. */
export function linkIdentity(ctx: Context, profile: Profile, origin: Origin): Promise<void> {
  const { identity } = profile;
  checkAllowed(ctx, profile);
  return transactOnDirectory(ctx, async (tx) => {
    const user = await loadUser(tx, signedIn(tx.actor));
    const holder = await findHolder(tx, identity);
    if (holder && holder.id !== user.id) {
      const provider = nameOf(tx.app.settings, identity.provider);
      throw new Conflict(`${identity.name} at ${provider} is linked to the account ${holder.id}.`);
    }
    await removeNewcomer(tx, identity);
    await followProvider(tx, await saveUser(tx, withIdentity(user, identity)), profile);
    await signOutElsewhere(tx, user.id, origin.session);
  });
}

export async function linkLdap(ctx: Context, input: LdapLink, origin: Origin): Promise<void> {
  await loadLinkable(ctx, 'ldap', input, origin);
  const { app } = ctx;
  const attempt = { user: input.username, password: input.password, address: origin.address };
  const profile = await app.passwordGuard.limit(attempt, () => askDirectory(app, input));
  if (!profile) {
    const provider = nameOf(app.settings, 'ldap');
    throw invalidField('password', `${provider} knows nobody with that name and password.`);
  }
  await linkIdentity(ctx, profile, origin);
}

export async function unlinkIdentity(
  ctx: Context,
  { id, provider }: { id: string; provider: Provider },
  confirmation: Confirmation,
  origin: Origin,
): Promise<void> {
  await loadConfirmed(ctx, id, confirmation, origin);
  await transact(ctx, async (tx) => {
    const user = await loadUser(tx, id);
    if (!user.identities?.some((identity) => identity.provider === provider)) {
      throw new Conflict(`${user.id} is not linked to that provider.`);
    }
    const identities = identitiesBesides(user, provider);
    if (identities.length === 0 && !(await hasPassword(tx, user))) {
      throw new Conflict(
        `That is the only way into ${user.id}. An administrator must give it a password first.`,
      );
    }
    await saveUser(tx, { ...user, identities });
    await signOutElsewhere(tx, user.id, origin.session);
  });
}
