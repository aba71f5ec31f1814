import type { Newcomer } from '../../../../models/contracts/people/newcomers.ts';
import type { Identity, User } from '../../../../models/contracts/people/users.ts';
import type { NewcomerRecord } from '../../../../models/db/schemas/people.ts';
import { DAY } from '../../../../models/rules/durations.ts';
import { authorize } from '../../../access/policy.ts';
import { publicUrl } from '../../../core/address.ts';
import { inMilliseconds, now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict, NotFound } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { transact } from '../../../core/transact.ts';
import { hasMailServer } from '../../../mail/index.ts';
import { enqueue } from '../../../queue/tasks.ts';
import { planAccount, storePlanned } from './new-account.ts';
import type { Profile } from './provider.ts';

const WAITING_DAYS = 30;

function present({ subject, expires, ...newcomer }: NewcomerRecord): Newcomer {
  return newcomer;
}

export async function listNewcomers({ actor, db }: Context): Promise<Newcomer[]> {
  authorize(actor, 'site.manage');
  return (await db.newcomers.find({}, { sort: { id: 1 } })).map(present);
}

async function mail(
  tx: Transaction,
  to: string | null | undefined,
  subject: string,
  page: string,
): Promise<void> {
  if (!to || !hasMailServer(tx.app)) return;
  const url = publicUrl(tx.app.settings) + page;
  const blocks = [
    { kind: 'text', text: `${subject}.` },
    { kind: 'button', text: 'Open Waggle', url },
  ] as const;
  await enqueue(tx, 'mail.letter', { to, subject, blocks: [...blocks] }, { actor: null });
}

/**
 * Mails the administrators at most once a day, since anyone at a public provider can ask to join.
 */
async function tellAdministrators(tx: Transaction): Promise<void> {
  const latest = await tx.db.newcomers.findOne({}, { sort: { id: -1 } });
  if (latest && latest.asked > now() - DAY) return;
  for (const { emails, disabled } of await tx.db.users.find({
    role: { $in: ['admin', 'super'] },
  })) {
    if (!disabled) await mail(tx, emails[0], 'Someone is waiting for an account', '/users');
  }
}

/** Someone who asks again keeps their place, and the profile that administrators were shown. */
export async function addNewcomer(
  tx: Transaction,
  profile: Profile,
  claims?: string,
): Promise<void> {
  const { identity, fullName = null, email = null, isVerified } = profile;
  const { subject, name } = identity;
  if (await tx.db.newcomers.count({ subject })) return;
  await tellAdministrators(tx);
  const newcomer = {
    id: await nextId(tx, 'token'),
    name,
    fullName,
    email,
    isVerified,
    ...(claims && { claims }),
    asked: now(),
  };
  const expires = inMilliseconds(WAITING_DAYS * DAY * 1000);
  await tx.db.newcomers.insert({ ...newcomer, subject, expires });
  await tx.record({ type: 'newcomer.added', data: { newcomer } });
}

export async function removeNewcomer(
  tx: Transaction,
  { subject }: Pick<Identity, 'subject'>,
): Promise<void> {
  const row = await tx.db.newcomers.findOne({ subject });
  if (!row) return;
  await tx.db.newcomers.delete({ subject });
  await tx.record({ type: 'newcomer.removed', data: { newcomer: present(row) } });
}

async function takeNewcomer(tx: Transaction, id: number): Promise<NewcomerRecord> {
  const row = await tx.db.newcomers.findOne({ id });
  if (!row) throw new NotFound(`Newcomer ${id} is no longer waiting.`);
  await removeNewcomer(tx, row);
  return row;
}

/** Their groups and role follow at their next sign-in. */
export function admitNewcomer(ctx: Context, id: number): Promise<User> {
  authorize(ctx.actor, 'user.create', 'user');
  return transact(ctx, async (tx) => {
    const { subject, name, fullName, email, isVerified, asked, claims } = await takeNewcomer(
      tx,
      id,
    );
    const account = await planAccount(tx, {
      identity: { provider: 'oidc', subject, name, signedIn: asked },
      fullName: fullName ?? undefined,
      email: email ?? undefined,
    });
    if (account.claimsBy && account.id !== claims) {
      throw new Conflict(
        `${name} would now claim the imported account ${account.id}. Dismiss them, and let them ask again.`,
      );
    }
    if (isVerified) await mail(tx, account.emails[0], 'Your account is ready', '/login');
    return storePlanned(tx, account);
  });
}

export async function dismissNewcomer(ctx: Context, id: number): Promise<void> {
  authorize(ctx.actor, 'site.manage');
  await transact(ctx, async (tx) => void (await takeNewcomer(tx, id)));
}
