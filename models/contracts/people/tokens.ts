import { z } from 'zod';
import {
  blankable,
  type CallTable,
  event,
  Flag,
  Id,
  IdParams,
  Label,
  listOf,
  Nothing,
  Time,
} from '../primitives.ts';
import { User, UserId, UserParams, Users } from './users.ts';

/** What a token takes away from its account's rights. */
export const TokenLimits = z.object({
  readOnly: z.boolean(),
  /** Null for every depot. */
  depots: z.array(z.string()).nullable(),
  expires: Time.nullable(),
});
export type TokenLimits = z.infer<typeof TokenLimits>;

export const Token = TokenLimits.extend({
  id: z.int(),
  user: z.string(),
  name: z.string(),
  created: Time,
  lastUsed: Time.nullable(),
});
export type Token = z.infer<typeof Token>;

const MAX_DEPOTS = 100;
const LAST_TIME = Date.UTC(9999, 0) / 1000;

export const NewToken = z.object({
  name: Label,
  readOnly: blankable(Flag),
  depots: blankable(
    listOf(Label).pipe(
      z.array(z.string()).min(1, 'Name a depot, or leave this out.').max(MAX_DEPOTS),
    ),
  ),
  expires: blankable(Id.refine((time) => time < LAST_TIME, 'Must be in seconds since the epoch.')),
});
export type NewToken = z.infer<typeof NewToken>;

export const NewServiceAccount = z.object({ User: UserId, FullName: blankable(Label) });
export type NewServiceAccount = z.infer<typeof NewServiceAccount>;

export const tokenEvents = [
  event('token.added', { token: Token }),
  event('token.removed', { token: Token }),
  event('serviceaccount.added', { user: User }),
] as const;

const Tokens = z.object({ tokens: z.array(Token) });
const Fresh = z.object({ tokens: z.array(Token.extend({ token: z.string() })) });

export const tokenCalls = {
  'GET /tokens': { summary: 'List your tokens', reply: Tokens },
  'POST /tokens': {
    summary: 'Create a personal token, which is shown only this once',
    grantsAccess: true,
    body: NewToken,
    reply: Fresh,
  },
  'DELETE /tokens/:id': {
    summary: "Revoke a token: your own, or a service account's",
    params: IdParams,
    reply: Nothing,
  },
  'POST /serviceaccounts': {
    summary: 'Create a service account',
    grantsAccess: true,
    body: NewServiceAccount,
    reply: Users,
  },
  'GET /serviceaccounts/:id/tokens': {
    summary: "List a service account's tokens",
    params: UserParams,
    reply: Tokens,
  },
  'POST /serviceaccounts/:id/tokens': {
    summary: 'Create a token for a service account, which is shown only this once',
    grantsAccess: true,
    params: UserParams,
    body: NewToken,
    reply: Fresh,
  },
} satisfies CallTable;
