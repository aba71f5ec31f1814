import type { SetupInput } from '../../../../models/contracts/people/site.ts';
import type { User } from '../../../../models/contracts/people/users.ts';
import { changesBetween, factsOf } from '../../../../models/rules/facts.ts';
import { hashPassword } from '../../../access/passwords.ts';
import { authorize } from '../../../access/policy.ts';
import { sameSecret } from '../../../access/secrets.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, Forbidden, InvalidInput } from '../../../core/errors.ts';
import { loadInstallation, updateInstallation } from '../../../core/installation.ts';
import { transact } from '../../../core/transact.ts';
import { storeUser } from '../users/index.ts';

async function checkSetupToken(ctx: Context, token: string): Promise<void> {
  const { setupToken } = await loadInstallation(ctx.db);
  if (setupToken === null) throw new Forbidden('Waggle is already set up. Log in instead.');
  if (!sameSecret(token, setupToken)) {
    throw new Forbidden('That set-up link is not right. Use the one that the server printed.');
  }
}

/** Creates the first super user, which uses up the token. */
export async function completeSetup(ctx: Context, input: SetupInput): Promise<User> {
  // Checked before hashing too, so that a stranger cannot keep the server busy.
  await checkSetupToken(ctx, input.token);
  const hash = await hashPassword(input.Password);

  return transact(ctx, async (tx) => {
    await checkSetupToken(tx, input.token);
    const user = await storeUser(tx, { ...input, role: 'super' }, hash);
    await updateInstallation(tx.db, { requireLogin: input.requireLogin });
    return user;
  });
}

/** Does set-up without its page, if it is still to be done and a password is configured. */
export async function setUpFromSettings(ctx: Context): Promise<void> {
  const password = ctx.app.settings.admin_password;
  const { setupToken } = await loadInstallation(ctx.db);
  if (password === undefined || setupToken === null) return;

  const admin = { User: 'admin', FullName: 'Administrator', Email: 'admin@waggle.invalid' };
  try {
    await completeSetup(ctx, {
      ...admin,
      Password: password,
      token: setupToken,
      requireLogin: true,
    });
  } catch (error) {
    if (error instanceof InvalidInput) {
      throw new Conflict(
        'WAGGLE_ADMIN_PASSWORD cannot create admin, which exists: run "waggle user role admin super".',
      );
    }
    // Another process of the cluster was first.
    if (!(error instanceof Forbidden)) throw error;
  }
}

export function setRequireLogin(ctx: Context, requireLogin: boolean): Promise<void> {
  authorize(ctx.actor, 'site.manage');
  if (ctx.app.settings.security.require_login !== undefined) {
    throw new Conflict('The setting security.require_login decides this. Change it there.');
  }
  return transact(ctx, async (tx) => {
    const before = (await loadInstallation(tx.db)).requireLogin;
    await updateInstallation(tx.db, { requireLogin });
    const changes = changesBetween(
      factsOf({ 'security.require_login': before }),
      factsOf({ 'security.require_login': requireLogin }),
    );
    await tx.record({ type: 'settings.updated', data: { changes } });
    await tx.record({ type: 'access.changed', data: { user: null } });
  });
}
