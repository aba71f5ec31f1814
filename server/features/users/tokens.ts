import type { Token } from '../../../models/contracts/users.ts';
import { signedIn } from '../../access/policy.ts';
import { digest, newSecret } from '../../access/secrets.ts';
import { now } from '../../core/clock.ts';
import type { Context } from '../../core/context.ts';
import { Conflict, NotFound } from '../../core/errors.ts';
import { nextId } from '../../core/ids.ts';
import { transact } from '../../core/transact.ts';

/** Lets secret scanners, and people, tell what a leaked string is. */
const PREFIX = 'wgl_';

export async function listTokens(ctx: Context): Promise<Token[]> {
  const tokens = await ctx.db.tokens.find({ user: signedIn(ctx.actor) }, { sort: { id: -1 } });
  return tokens.map(({ id, name, created, lastUsed }) => ({ id, name, created, lastUsed }));
}

export async function createToken(ctx: Context, name: string): Promise<Token & { token: string }> {
  const user = signedIn(ctx.actor);
  const secret = PREFIX + newSecret();
  const token: Token = { id: await nextId(ctx, 'token'), name, created: now(), lastUsed: null };

  const storedId = await transact(ctx, async (tx) => {
    await tx.db.tokens.insert({ ...token, user, hash: digest(secret) });
    await tx.record({ type: 'token.added', data: { token: { id: token.id, user, name } } });
    return token.id;
  });
  // Only a hash is kept, so a retried request cannot be shown the secret again.
  if (storedId !== token.id) {
    throw new Conflict(`This request already made token ${storedId}. Revoke it and make another.`);
  }
  return { ...token, token: secret };
}

export function revokeToken(ctx: Context, id: number): Promise<void> {
  const user = signedIn(ctx.actor);
  return transact(ctx, async (tx) => {
    const token = await tx.db.tokens.findOne({ user, id });
    if (!token) throw new NotFound(`You have no token ${id}.`);
    await tx.db.tokens.delete({ hash: token.hash });
    await tx.db.sessions.delete({ user, token: token.hash });
    await tx.record({ type: 'token.removed', data: { token: { id, user, name: token.name } } });
    await tx.record({ type: 'access.changed', data: { user } });
  });
}
