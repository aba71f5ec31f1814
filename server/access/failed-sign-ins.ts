import type { User } from '../../models/contracts/people/users.ts';
import { type App, contextFor, SYSTEM } from '../core/context.ts';
import { transact } from '../core/transact.ts';
import type { Attempt } from './password-guard.ts';

/** A name without an account is left out: it may be a password in the wrong field. */
export function recordFailedSignIn(
  app: App,
  account: User | null,
  { password, address }: Attempt,
): void {
  // Git tries an empty password by itself.
  if (!account || password === '') return;
  const data = { user: account.id, address };
  // Not awaited, since a slower refusal would tell that the account exists.
  transact(contextFor(app, SYSTEM), (tx) => tx.record({ type: 'signIn.failed', data })).catch(
    (error: unknown) => app.log.warn({ err: error }, 'A failed sign-in was not recorded'),
  );
}
