import { RESET_SECONDS, withAddress } from '../../../../models/db/schemas/people.ts';
import { findAccount } from '../../../access/auth-cache.ts';
import { digest, newSecret } from '../../../access/secrets.ts';
import { publicUrl } from '../../../core/address.ts';
import { inMilliseconds } from '../../../core/clock.ts';
import { type Context, SYSTEM } from '../../../core/context.ts';
import { Forbidden, Unavailable } from '../../../core/errors.ts';
import { transact } from '../../../core/transact.ts';
import { hasMailServer, type Letter } from '../../../mail/index.ts';
import { enqueue } from '../../../queue/tasks.ts';
import { storePassword } from './commands.ts';

/** Anyone can ask, so this keeps them from filling someone's mailbox. */
const PAUSE_MS = 5 * 60 * 1000;

function letterTo(to: string, user: string, url: string): Letter {
  return {
    to,
    subject: 'Set a new password',
    blocks: [
      { kind: 'text', text: `Someone has asked to reset the password of ${user}.` },
      { kind: 'button', text: 'Set a new password', url },
      { kind: 'text', text: 'The link works once, for an hour. If you did not ask, do nothing.' },
    ],
  };
}

/** The mail goes to the account's main address, whichever of its names was given. */
export async function requestReset(ctx: Context, name: string): Promise<void> {
  if (!hasMailServer(ctx.app)) {
    throw new Unavailable('This server sends no mail. Ask an administrator to set a new password.');
  }
  await transact(ctx, async (tx) => {
    const user =
      (await findAccount(tx.db, name)) ??
      (await tx.db.users.findOne(withAddress([name.toLowerCase()])));
    const password = user && (await tx.db.passwords.findOne({ id: user.id }));
    if (!user || user.disabled || !password) return;
    const { id, emails } = user;
    if (await tx.db.passwordResets.count({ user: id, created: { $gt: inMilliseconds(-PAUSE_MS) } }))
      return;

    const token = newSecret();
    await tx.db.passwordResets.delete({ user: id });
    await tx.db.passwordResets.insert({
      user: id,
      digest: digest(token),
      replaces: password.hash,
      created: new Date(),
    });
    const url = `${publicUrl(tx.app.settings)}/reset-password/${token}`;
    await enqueue(tx, 'mail.letter', letterTo(emails[0] ?? '', id, url), { actor: null });
  });
}

/** The account of a link. That is tied to the old password's hash, so it works only once. */
export async function accountToReset({ db }: Context, token: string): Promise<string> {
  const isFresh = { $gt: inMilliseconds(-RESET_SECONDS * 1000) };
  const reset = await db.passwordResets.findOne({ digest: digest(token), created: isFresh });
  if (reset && (await db.passwords.count({ id: reset.user, hash: reset.replaces })))
    return reset.user;
  throw new Forbidden('That link has been used or has run out. Ask for another.');
}

/** Returns the account. */
export async function finishReset(ctx: Context, token: string, password: string): Promise<string> {
  const id = await accountToReset(ctx, token);
  await storePassword({ ...ctx, actor: { ...SYSTEM, id } }, id, password, null);
  return id;
}
