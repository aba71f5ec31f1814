import type { NewToken, Token } from '../../../../models/contracts/people/tokens.ts';
import type { User } from '../../../../models/contracts/people/users.ts';
import type { TokenRecord } from '../../../../models/db/schemas/people.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { digest, newSecret, TOKEN_PREFIX } from '../../../access/secrets.ts';
import { deleteTokens, insertToken } from '../../../access/token-store.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict, invalidField, NotFound } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import { transact, transactWithSecret } from '../../../core/transact.ts';
import { loadUser } from './queries.ts';

function withoutHash({ hash: _secret, ...token }: TokenRecord): Token {
  return token;
}

/** The account whose tokens are meant: this service account, or else the actor's own. */
async function loadHolder(ctx: Context, service?: string): Promise<User> {
  const user = await loadUser(ctx, service ?? signedIn(ctx.actor));
  if (service !== undefined && !user.service) {
    throw new NotFound(`There is no service account ${service}.`);
  }
  authorize(ctx.actor, 'token.manage', user);
  return user;
}

export async function listTokens(ctx: Context, service?: string): Promise<Token[]> {
  const { id: user } = await loadHolder(ctx, service);
  return (await ctx.db.tokens.find({ user }, { sort: { id: -1 } })).map(withoutHash);
}

/** The holder need not have access yet: a limit grants nothing. */
async function resolveDepots(ctx: Context, names: readonly string[]): Promise<string[]> {
  const wanted = [...new Set(names.map((name) => name.normalize('NFC')))];
  for (const depot of wanted) authorize(ctx.actor, 'depot.read', { depot });
  const found = await ctx.db.depots.distinct('name', { name: { $in: wanted } });
  const missing = wanted.find((name) => !found.includes(name));
  if (missing) throw invalidField('depots', `There is no depot ${missing}.`);
  return wanted;
}

export async function createToken(
  ctx: Context,
  { name, readOnly = false, depots, expires }: NewToken,
  service?: string,
): Promise<Token & { token: string }> {
  const holder = await loadHolder(ctx, service);
  if (holder.disabled) throw new Conflict(`The account ${holder.id} is disabled.`);
  if (expires !== undefined && expires <= now()) throw invalidField('expires', 'Is in the past.');
  const secret = TOKEN_PREFIX + newSecret();
  const token: Token = {
    id: await nextId(ctx, 'token'),
    user: holder.id,
    name,
    readOnly,
    depots: depots ? await resolveDepots(ctx, depots) : null,
    expires: expires ?? null,
    created: now(),
    lastUsed: null,
  };
  await transactWithSecret(ctx, 'a token', async (tx) => {
    await insertToken(tx, { ...token, hash: digest(secret) });
    await tx.record({ type: 'token.added', data: { token } });
  });
  return { ...token, token: secret };
}

export function revokeToken(ctx: Context, id: number): Promise<void> {
  return transact(ctx, async (tx) => {
    const token = await tx.db.tokens.findOne({ id });
    const holder = token && (await loadUser(tx, token.user));
    if (!token || !holder || !(holder.service || holder.id === tx.actor.id)) {
      throw new NotFound(`You have no token ${id}.`);
    }
    authorize(tx.actor, 'token.manage', holder);
    await deleteTokens(tx, { hash: token.hash });
    await tx.db.sessions.delete({ user: holder.id, token: token.hash });
    await tx.record({ type: 'token.removed', data: { token: withoutHash(token) } });
    await tx.record({ type: 'access.changed', data: { user: holder.id } });
  });
}

export async function revokeAllTokens(tx: Transaction, user: string): Promise<void> {
  for (const token of await tx.db.tokens.find({ user })) {
    await tx.record({ type: 'token.removed', data: { token: withoutHash(token) } });
  }
  await deleteTokens(tx, { user });
}
