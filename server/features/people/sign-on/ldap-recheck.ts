// Checks each day that every LDAP account is still in the directory.

import type { Identity } from '../../../../models/contracts/people/users.ts';
import { DAY, HOUR } from '../../../../models/rules/durations.ts';
import { transactOnDirectory } from '../../../access/directory.ts';
import { inMilliseconds } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { nextRunOf, setNextRun } from '../../../core/lease.ts';
import { transact } from '../../../core/transact.ts';
import { enqueueOnce, type TaskHandler } from '../../../queue/tasks.ts';
import { saveUser, signOutElsewhere } from '../users/index.ts';
import { findHolder, followProvider, isAllowed, withIdentity } from './admission.ts';
import { findInDirectory } from './ldap.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'ldap.recheck': Record<string, never>;
  }
}

const JOB = 'ldap recheck';

function postpone(ctx: Context, seconds: number): Promise<void> {
  return setNextRun(ctx, JOB, inMilliseconds(seconds * 1000));
}

/** Queues the check once, however many processes ask. One that fails is due again in an hour. */
export async function planLdapRecheck(ctx: Context): Promise<void> {
  if (!ctx.app.settings.ldap) return;
  await transact(ctx, async (tx) => {
    const planned = await nextRunOf(tx, JOB);
    if (planned && planned > new Date()) return;
    await postpone(tx, HOUR);
    await enqueueOnce(tx, 'ldap.recheck', {});
  });
}

/** Tokens are paused and not revoked, so that a mistake in the directory can be undone. */
async function recheck(ctx: Context, identity: Identity): Promise<void> {
  const found = await findInDirectory(ctx.app, identity);
  const profile = found && isAllowed(ctx, found) ? found : null;
  await transactOnDirectory(ctx, async (tx) => {
    let user = await findHolder(tx, identity);
    if (!user) return;
    if (Boolean(identity.removed) === Boolean(profile)) {
      const removed = profile ? undefined : true;
      user = await saveUser(tx, withIdentity(user, { ...identity, removed }));
      if (removed) await signOutElsewhere(tx, user.id, null);
    }
    if (profile) await followProvider(tx, user, profile);
  });
}

/** A directory that does not answer fails the task, and pauses nobody. */
export const recheckLdap: TaskHandler<'ldap.recheck'> = {
  lane: 'care',
  async run(ctx, _payload, stopping): Promise<void> {
    if (!ctx.app.settings.ldap) return;
    const users = await ctx.db.users.find({ 'identities.subject': { $gt: '' } });
    for (const { disabled, identities } of users) {
      stopping.throwIfAborted();
      const identity = identities?.find(({ provider }) => provider === 'ldap');
      if (identity && !disabled) await recheck(ctx, identity);
    }
    await postpone(ctx, DAY);
  },
};
