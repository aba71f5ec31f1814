// Tokens are stored here, below the features, since authenticating a request notes their use.
import type { TokenRecord } from '../../models/db/schemas/people.ts';
import type { Context } from '../core/context.ts';

export function insertToken({ db }: Context, token: TokenRecord): Promise<void> {
  return db.tokens.insert(token);
}

export function deleteTokens(
  { db }: Context,
  which: { hash: string } | { user: string },
): Promise<number> {
  return db.tokens.delete(which);
}
