import type { SessionRecord } from '../../../../models/db/schemas/people.ts';
import type { Proof } from '../../../access/authenticate.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { transact } from '../../../core/transact.ts';

export function storeSession(ctx: Context, session: SessionRecord): Promise<void> {
  return transact(ctx, (tx) => tx.db.sessions.insert(session));
}

export async function endSession(ctx: Context, proof: Proof | null): Promise<void> {
  if (proof?.kind !== 'session') return;
  await transact(ctx, async (tx) => {
    await tx.db.sessions.delete({ id: proof.id });
    await tx.record({ type: 'access.changed', data: { user: proof.user } });
  });
}

/** Ends a user's sessions, but for the one that asks, and has their sockets checked again. */
export async function signOutElsewhere(
  tx: Transaction,
  user: string,
  session: string | null,
): Promise<void> {
  await tx.db.sessions.delete({ user, id: { $ne: session ?? '' } });
  await tx.record({ type: 'access.changed', data: { user } });
}
