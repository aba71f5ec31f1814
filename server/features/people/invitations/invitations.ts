import type { CallReply } from '../../../../models/contracts/calls.ts';
import type { Acceptance, Invitation } from '../../../../models/contracts/people/invitations.ts';
import type { Role, User } from '../../../../models/contracts/people/users.ts';
import type { InvitationRow } from '../../../../models/db/schemas/people.ts';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { actorFor } from '../../../access/authenticate.ts';
import { hashPassword } from '../../../access/passwords.ts';
import { authorize, can, signedIn } from '../../../access/policy.ts';
import { digest, newSecret } from '../../../access/secrets.ts';
import { publicUrl } from '../../../core/address.ts';
import { inMilliseconds } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { Forbidden, invalidField, messageOf, NotFound } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { transact } from '../../../core/transact.ts';
import { deliver, hasMailServer, type Letter } from '../../../mail/index.ts';
import { claimUser, loadUser, storeUser } from '../users/index.ts';

const OPEN_DAYS = 7;

function present({ id, email, role, account, by, expires }: InvitationRow): Invitation {
  return {
    id,
    email,
    role,
    ...(account && { account }),
    by,
    expires: Math.floor(expires.getTime() / 1000),
  };
}

export async function listInvitations(ctx: Context): Promise<Invitation[]> {
  authorize(ctx.actor, 'site.manage');
  return (
    await ctx.db.invitations.find({ expires: { $gt: new Date() } }, { sort: { id: -1 } })
  ).map(present);
}

function letterTo(to: string, inviter: User, url: string): Letter {
  return {
    to,
    replyTo: inviter.emails[0],
    subject: `${inviter.fullName} invites you`,
    blocks: [
      {
        kind: 'text',
        text: `${inviter.fullName} invites you to review code on ${new URL(url).host}.`,
      },
      { kind: 'button', text: 'Create your account', url },
      { kind: 'text', text: `The link works once, for ${OPEN_DAYS} days.` },
    ],
  };
}

/** Whoever invites must hear at once if the mail fails, since the link is shown only now. */
async function mailNow(
  { app }: Context,
  letter: Letter,
): Promise<{ isMailed: boolean; mailProblem: string | null }> {
  if (!hasMailServer(app)) return { isMailed: false, mailProblem: null };
  try {
    await deliver(app, letter);
    return { isMailed: true, mailProblem: null };
  } catch (error) {
    return { isMailed: false, mailProblem: messageOf(error) };
  }
}

/** A new invitation to the same address ends the old one. */
export async function invite(
  ctx: Context,
  email: string,
  role: Role,
  claimed?: string,
): Promise<CallReply<'POST /invitations'>> {
  authorize(ctx.actor, 'user.create', role);
  const inviter = await loadUser(ctx, signedIn(ctx.actor));
  const token = newSecret();
  const account = claimed === undefined ? undefined : await loadUser(ctx, claimed);
  if (account && !account.unclaimed) throw invalidField('account', `${account.id} is in use.`);
  const link = `${publicUrl(ctx.app.settings)}/join/${token}`;
  const expires = inMilliseconds(OPEN_DAYS * 24 * 60 * 60 * 1000);
  const row = {
    id: await nextId(ctx, 'token'),
    email,
    role,
    account: account?.id,
    by: inviter.id,
    digest: digest(token),
    expires,
  };

  // Without the request's key, since a retry must get a link that works.
  await transact({ ...ctx, requestKey: null }, async (tx) => {
    const owner = await tx.db.users.findOne({ emails: email });
    if (owner) throw invalidField('email', `${email} belongs to the account ${owner.id}.`);
    await tx.db.invitations.delete({ email });
    await tx.db.invitations.insert(row);
    await tx.record({ type: 'invitation.added', data: { invitation: present(row) } });
  });
  return {
    invitations: [present(row)],
    link,
    ...(await mailNow(ctx, letterTo(email, inviter, link))),
  };
}

export function revokeInvitation(ctx: Context, id: number): Promise<void> {
  authorize(ctx.actor, 'site.manage');
  return transact(ctx, async (tx) => {
    const row = await tx.db.invitations.findOne(unindexed({ id }));
    if (!row) throw new NotFound(`There is no invitation ${id}.`);
    await tx.db.invitations.delete(unindexed({ id }));
    await tx.record({ type: 'invitation.removed', data: { invitation: present(row) } });
  });
}

/** An invitation is valid only while its sender could still create that account. */
export async function loadOpen(ctx: Context, token: string): Promise<InvitationRow> {
  const row = await ctx.db.invitations.findOne({
    digest: digest(token),
    expires: { $gt: new Date() },
  });
  if (row && can(await actorFor(ctx.app, row.by), 'user.create', row.role)) return row;
  throw new Forbidden('That invitation has been used, taken back or has run out. Ask for another.');
}

export async function acceptInvitation(
  ctx: Context,
  { token, ...account }: Acceptance,
): Promise<User> {
  // Checked first as well, so that a stranger cannot keep the server hashing.
  const { by } = await loadOpen(ctx, token);
  const hash = await hashPassword(account.Password);
  return transact({ ...ctx, actor: await actorFor(ctx.app, by) }, async (tx) => {
    const { id, email, role, account: claimed } = await loadOpen(tx, token);
    await tx.db.invitations.delete(unindexed({ id }));
    const named = account.FullName && { fullName: account.FullName };
    if (claimed) return claimUser(tx, { id: claimed, emails: [email], role, ...named }, hash);
    return storeUser(tx, { ...account, Email: email, role }, hash);
  });
}
