import type { TokenLimits } from '../../models/contracts/people/tokens.ts';
import type { User } from '../../models/contracts/people/users.ts';
import type { SessionRecord } from '../../models/db/schemas/people.ts';
import type { Installation } from '../../models/db/schemas/system.ts';
import { now } from '../core/clock.ts';
import type { Actor, App } from '../core/context.ts';
import { NotSignedIn } from '../core/errors.ts';
import type { Accounts } from './auth-cache.ts';
import type { Credentials } from './credentials.ts';
import { directoryOf } from './directory.ts';
import { recordFailedSignIn } from './failed-sign-ins.ts';
import { pauseReason, pauseTime } from './paused-tokens.ts';
import { isLoginPrevented } from './prevented-logins.ts';
import { digest, TOKEN_PREFIX } from './secrets.ts';

/** Verified credentials. A socket keeps them, to check later that they are still valid. */
export type Proof =
  | { kind: 'session'; user: string; id: string; csrf: string; expires: Date }
  | { kind: 'password'; user: string; hash: string }
  | {
      kind: 'token';
      user: string;
      hash: string;
      limits?: TokenLimits;
      expires?: Date;
      onlyWatches: boolean;
    };

type TokenProof = Extract<Proof, { kind: 'token' }>;

const TOKEN_USE_PRECISION = 60;

/** A session that was started with a token is paused whenever that token is. */
async function openSession(
  app: App,
  accounts: Accounts,
  id: string,
): Promise<SessionRecord | null> {
  const session = await accounts.session(id);
  if (!session || session.expires.getTime() <= Date.now()) return null;
  return session.token && pauseReason(app, await accounts.user(session.user)) ? null : session;
}

async function proveSession(app: App, accounts: Accounts, cookie: string): Promise<Proof | null> {
  const session = await openSession(app, accounts, digest(cookie));
  return session && { kind: 'session', ...session };
}

function hasExpired({ expires }: TokenLimits): boolean {
  return expires !== null && expires <= now();
}

export async function proveToken(
  app: App,
  accounts: Accounts,
  user: string,
  secret: string,
): Promise<TokenProof | null> {
  if (!secret.trim().startsWith(TOKEN_PREFIX)) return null;
  const hash = digest(secret.trim());
  const token = await accounts.token(hash);
  if (token?.user !== user) return null;
  if (hasExpired(token)) throw new NotSignedIn('That token has expired.');
  const account = await accounts.user(user);
  const reason = pauseReason(app, account);
  if (reason) throw new NotSignedIn(`That token is paused: ${reason}`);
  if (now() - (token.lastUsed ?? 0) > TOKEN_USE_PRECISION) {
    // The cached row is updated too, or each request would repeat this write.
    token.lastUsed = now();
    await app.database.tables.tokens.update({ hash }, { $set: { lastUsed: token.lastUsed } });
  }
  const { readOnly, depots, expires } = token;
  const ends = [expires, pauseTime(app, account)].filter((time) => time !== null);
  return {
    kind: 'token',
    user,
    hash,
    limits: readOnly || depots || expires ? { readOnly, depots, expires } : undefined,
    expires: ends.length > 0 ? new Date(Math.min(...ends) * 1000) : undefined,
    onlyWatches: readOnly,
  };
}

export function checkEnabled({ id, disabled }: User): void {
  if (disabled) throw new NotSignedIn(`The account ${id} is disabled.`);
}

/** A password alone would be a way around a second factor, or around the identity provider. */
function needsToken({ hasSecondFactor, identities = [] }: User): boolean {
  return hasSecondFactor === true || identities.length > 0;
}

/** The message is the same for every name, so that it does not reveal which accounts exist. */
function wrongSecret({ settings }: App): NotSignedIn {
  const hint = settings.oidc || settings.ldap ? ' With single sign-on, use a personal token.' : '';
  return new NotSignedIn(`The user name, password or token is wrong.${hint}`);
}

/** Checks a program's password or personal token. The login form has further ways in. */
async function proveSecret(
  app: App,
  accounts: Accounts,
  { user, secret }: { user: string; secret: string },
  address: string,
): Promise<Proof> {
  const account = await accounts.userNamed(user);
  const byToken = account && (await proveToken(app, accounts, account.id, secret));
  if (byToken) return byToken;

  const stored = account && (await accounts.password(account.id));
  const attempt = { user: account?.id ?? user, password: secret, address };
  const matches = await app.passwordGuard.check(attempt, stored?.hash ?? null);
  if (!matches || !stored) {
    recordFailedSignIn(app, account, attempt);
    throw wrongSecret(app);
  }
  checkEnabled(account);
  if (needsToken(account)) {
    throw new NotSignedIn(
      `${account.id} has a second factor or single sign-on. Use a personal token from the Account page in place of the password.`,
    );
  }
  return { kind: 'password', user: stored.id, hash: stored.hash };
}

async function proveBearer(app: App, accounts: Accounts, secret: string): Promise<Proof> {
  const token = await accounts.token(digest(secret));
  const proof = token && (await proveToken(app, accounts, token.user, secret));
  if (!proof) throw new NotSignedIn('That token is wrong, or has been revoked.');
  return proof;
}

/** A wrong password throws. An expired cookie only makes the caller anonymous. */
export async function authenticate(
  app: App,
  accounts: Accounts,
  credentials: Credentials | null,
  address: string,
): Promise<Proof | null> {
  if (credentials === null) return null;
  if (credentials.kind === 'cookie') return proveSession(app, accounts, credentials.secret);
  if (credentials.kind === 'bearer') return proveBearer(app, accounts, credentials.secret);
  return proveSecret(app, accounts, credentials, address);
}

export async function isStillValid(app: App, accounts: Accounts, proof: Proof): Promise<boolean> {
  switch (proof.kind) {
    case 'session':
      return (await openSession(app, accounts, proof.id)) !== null;
    case 'token': {
      const token = await accounts.token(proof.hash);
      if (!token || hasExpired(token)) return false;
      return pauseReason(app, await accounts.user(proof.user)) === null;
    }
    case 'password': {
      const account = await accounts.user(proof.user);
      if (!account || account.disabled || needsToken(account)) return false;
      return (await accounts.password(proof.user))?.hash === proof.hash;
    }
  }
}

/** Until set-up has chosen whether visitors may look, a login is required. */
export function requiresLogin(app: App, { requireLogin, setupToken }: Installation): boolean {
  return app.settings.security.require_login ?? (requireLogin || setupToken !== null);
}

async function actorIn(app: App, accounts: Accounts, user: string | null): Promise<Actor> {
  const { installation } = accounts;
  const account = user === null ? null : await accounts.user(user);
  const directory = await directoryOf(app, installation);
  if (account && !account.disabled && !isLoginPrevented(app, account.id)) {
    return { id: account.id, role: account.role, directory };
  }
  return { id: null, role: requiresLogin(app, installation) ? 'outsider' : 'visitor', directory };
}

/** A user's rights as they are now, or those of someone anonymous. */
export async function actorFor(app: App, user: string | null): Promise<Actor> {
  return actorIn(app, await app.authCache.now(), user);
}

/** The actor for verified credentials: the account's rights, narrowed by a token's limits. */
export async function actorForProof(
  app: App,
  accounts: Accounts,
  proof: Proof | null,
): Promise<Actor> {
  const actor = await actorIn(app, accounts, proof?.user ?? null);
  return proof?.kind === 'token' ? { ...actor, limits: proof.limits } : actor;
}
