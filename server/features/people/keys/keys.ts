import type { NewKey, SshKey } from '../../../../models/contracts/people/keys.ts';
import { MINUTE } from '../../../../models/rules/durations.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { actorFor } from '../../../access/authenticate.ts';
import { findPauseReason } from '../../../access/paused-tokens.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Actor, App, Context, Transaction } from '../../../core/context.ts';
import { invalidField, NotFound, NotSignedIn } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { transact } from '../../../core/transact.ts';
import { readPublicKey } from './public-keys.ts';

const MAX_KEYS = 100;
const NAME_LENGTH = 100;

/** A key gives an account's whole rights, so a limited token must not add one. */
async function holderOf(ctx: Context): Promise<string> {
  const id = signedIn(ctx.actor);
  const account = await ctx.db.users.findOne({ id });
  if (!account) throw new NotSignedIn('Your account is gone.');
  authorize(ctx.actor, 'token.manage', account);
  return id;
}

export async function listKeys(ctx: Context): Promise<SshKey[]> {
  return ctx.db.sshKeys.find({ user: await holderOf(ctx) }, { sort: { id: -1 } });
}

export async function addKey(ctx: Context, input: NewKey): Promise<SshKey> {
  const user = await holderOf(ctx);
  const { comment, ...facts } = await readPublicKey(input.key);
  const name = input.name ?? truncate(comment || facts.fingerprint, NAME_LENGTH);
  return transact(ctx, async (tx) => {
    const known = await tx.db.sshKeys.findOne({ fingerprint: facts.fingerprint });
    if (known && known.user !== user) throw invalidField('key', 'Another account has this key.');
    if (known && !known.retired)
      throw invalidField('key', `You have this key, as "${known.name}".`);
    if (known) await tx.db.sshKeys.delete({ id: known.id });
    if ((await tx.db.sshKeys.count({ user })) >= MAX_KEYS) {
      throw invalidField('key', `The limit is ${MAX_KEYS} keys. Remove one first.`);
    }
    const id = await nextId(tx, 'key');
    const key = { id, user, name, ...facts, retired: false, created: now(), lastUsed: null };
    await tx.db.sshKeys.insert(key);
    await tx.record({ type: 'key.added', data: { key } });
    return key;
  });
}

export function removeKey(ctx: Context, id: number): Promise<void> {
  return transact(ctx, async (tx) => {
    const key = await tx.db.sshKeys.findOne({ id, user: await holderOf(tx) });
    if (!key) throw new NotFound(`You have no key ${id}.`);
    await tx.db.sshKeys.delete({ id });
    await tx.record({ type: 'key.removed', data: { key } });
  });
}

export function retireKeys({ db }: Transaction, user: string): Promise<void> {
  return db.sshKeys.updateAll({ user }, { $set: { retired: true } });
}

/** Null unless the key may sign in. */
export function findKey({ database }: App, fingerprint: string): Promise<SshKey | null> {
  return database.tables.sshKeys.findOne({ fingerprint, retired: false });
}

/** The rights of whoever has proved that they hold a key, as those are now. */
export async function actorForKey(app: App, fingerprint: string): Promise<Actor> {
  const key = await findKey(app, fingerprint);
  if (!key) throw new NotSignedIn('That SSH key has been removed.');
  const paused = await findPauseReason(app, key.user);
  if (paused) throw new NotSignedIn(`That SSH key is paused: ${paused}`);
  const actor = await actorFor(app, key.user);
  if (actor.id === null) throw new NotSignedIn(`The account ${key.user} may not sign in.`);
  if (now() - (key.lastUsed ?? 0) > MINUTE) {
    await app.database.tables.sshKeys.update({ id: key.id }, { $set: { lastUsed: now() } });
  }
  return actor;
}
