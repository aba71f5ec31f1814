import type {
  AuthenticatorKey,
  Confirmation,
} from '../../../../models/contracts/people/sign-on.ts';
import type { User } from '../../../../models/contracts/people/users.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { publicUrl } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, invalidField } from '../../../core/errors.ts';
import { transact, transactWithSecret } from '../../../core/transact.ts';
import type { Origin } from '../../../http/caller.ts';
import { loadUser, saveUser, signOutElsewhere } from '../users/index.ts';
import { hasPassword, loadConfirmed } from './account.ts';
import { newRecoveryCodes, purposeOf, stepOf } from './codes.ts';

function checkHasNone({ hasSecondFactor }: User): void {
  if (hasSecondFactor)
    throw new Conflict('You have a second factor. Turn it off to set up another.');
}

function checkHasOne({ id, hasSecondFactor }: User): void {
  if (!hasSecondFactor) throw new Conflict(`${id} has no second factor.`);
}

/** Nothing changes for the account until a code shows that the app has the key. */
export async function beginSecondFactor(
  ctx: Context,
  confirmation: Confirmation,
  origin: Origin,
): Promise<AuthenticatorKey> {
  const user = await loadConfirmed(ctx, signedIn(ctx.actor), confirmation, origin);
  if (!(await hasPassword(ctx, user))) {
    throw new Conflict('Only an account with a password of its own has a second factor here.');
  }
  const { id } = user;
  const { generateSecret, generateURI } = await import('otplib');
  const secret = generateSecret();
  const sealedKey = await ctx.app.secrets.seal(purposeOf(id), secret);
  await transactWithSecret(ctx, 'a key', async (tx) => {
    checkHasNone(await loadUser(tx, id));
    const blank = { sealedKey, lastStep: 0, recoveryCodes: [], failures: 0, lastTry: 0 };
    await tx.db.secondFactors.update({ id }, { $set: blank }, { upsert: true });
  });
  // The app lists it under this label, which tells one server from another.
  const label = `${id}@${new URL(publicUrl(ctx.app.settings)).hostname.replaceAll(':', '-')}`;
  return { secret, uri: generateURI({ issuer: 'Waggle', label, secret }) };
}

/** Turns the second factor on, and returns its recovery codes. */
export async function confirmSecondFactor(
  ctx: Context,
  code: string,
  origin: Origin,
): Promise<string[]> {
  const { codes, hashes } = newRecoveryCodes();
  await transactWithSecret(ctx, 'a set of recovery codes', async (tx) => {
    const user = await loadUser(tx, signedIn(tx.actor));
    authorize(tx.actor, 'user.secure', user);
    checkHasNone(user);
    const { id } = user;
    const factor = await tx.db.secondFactors.findOne({ id });
    if (!factor) throw new Conflict('Ask for a key first.');
    const lastStep = await stepOf(tx.app, factor, code);
    if (lastStep === null) {
      throw invalidField(
        'code',
        "That code is wrong. Check your device's clock, and try the next.",
      );
    }
    await tx.db.secondFactors.update({ id }, { $set: { lastStep, recoveryCodes: hashes } });
    await saveUser(tx, { ...user, hasSecondFactor: true });
    await signOutElsewhere(tx, id, origin.session);
  });
  return codes;
}

export async function renewRecoveryCodes(
  ctx: Context,
  confirmation: Confirmation,
  origin: Origin,
): Promise<string[]> {
  const { id } = await loadConfirmed(ctx, signedIn(ctx.actor), confirmation, origin);
  const { codes, hashes } = newRecoveryCodes();
  await transactWithSecret(ctx, 'a set of recovery codes', async (tx) => {
    checkHasOne(await loadUser(tx, id));
    await tx.db.secondFactors.update({ id }, { $set: { recoveryCodes: hashes } });
    await tx.record({ type: 'recoveryCodes.renewed', data: { user: id } });
  });
  return codes;
}

export async function removeSecondFactor(
  ctx: Context,
  id: string,
  confirmation: Confirmation,
  origin: Origin,
): Promise<void> {
  await loadConfirmed(ctx, id, confirmation, origin);
  await transact(ctx, async (tx) => {
    const user = await loadUser(tx, id);
    checkHasOne(user);
    await tx.db.secondFactors.delete({ id: user.id });
    await saveUser(tx, { ...user, hasSecondFactor: false });
  });
}
