import type { TokenLimits } from '../../models/contracts/tokens.ts';
import type { User } from '../../models/contracts/users.ts';
import type { Tables } from '../../models/db/database.ts';
import { now } from '../core/clock.ts';
import type { Actor, App } from '../core/context.ts';
import { NotSignedIn } from '../core/errors.ts';
import { loadInstallation } from '../core/installation.ts';
import { isBarred } from './barred.ts';
import type { Credentials } from './credentials.ts';
import { loadDirectory } from './directory.ts';
import { digest, TOKEN_PREFIX } from './secrets.ts';

/** What someone's credentials proved. A socket keeps it, to ask later whether it still holds. */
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

export function findAccount(db: Tables, id: string): Promise<User | null> {
  return db.users.findOne({ id: id.normalize('NFC') }, { ignoreCase: true });
}

async function proveSession(db: Tables, cookie: string): Promise<Proof | null> {
  const session = await db.sessions.findOne({ id: digest(cookie), expires: { $gt: new Date() } });
  return session && { kind: 'session', ...session };
}

function hasExpired({ expires }: TokenLimits): boolean {
  return expires !== null && expires <= now();
}

export async function proveToken(
  db: Tables,
  user: string,
  secret: string,
): Promise<TokenProof | null> {
  if (!secret.trim().startsWith(TOKEN_PREFIX)) return null;
  const hash = digest(secret.trim());
  const token = await db.tokens.findOne({ hash, user });
  if (!token) return null;
  if (hasExpired(token)) throw new NotSignedIn('That token has expired.');
  if (now() - (token.lastUsed ?? 0) > TOKEN_USE_PRECISION) {
    await db.tokens.update({ hash }, { $set: { lastUsed: now() } });
  }
  const { readOnly, depots, expires } = token;
  return {
    kind: 'token',
    user,
    hash,
    limits: readOnly || depots || expires ? { readOnly, depots, expires } : undefined,
    expires: expires ? new Date(expires * 1000) : undefined,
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

/** It is the same for every name, so that it tells nobody which accounts there are. */
function wrongSecret({ settings }: App): NotSignedIn {
  const hint = settings.oidc || settings.ldap ? ' With single sign-on, use a personal token.' : '';
  return new NotSignedIn(`The user name, password or token is wrong.${hint}`);
}

/** Checks the password or personal token of a program. The login form takes more. */
export async function proveSecret(
  app: App,
  { user, secret }: { user: string; secret: string },
  address: string,
): Promise<Proof> {
  const db = app.database.tables;
  const account = await findAccount(db, user);
  const byToken = account && (await proveToken(db, account.id, secret));
  if (byToken) return byToken;

  const stored = account && (await db.passwords.findOne({ id: account.id }));
  const attempt = { user: account?.id ?? user, password: secret, address };
  const matches = await app.passwordGuard.check(attempt, stored?.hash ?? null);
  if (!matches || !stored) throw wrongSecret(app);
  checkEnabled(account);
  if (needsToken(account)) {
    throw new NotSignedIn(
      `${account.id} has a second factor or single sign-on. Use a personal token from the Account page in place of the password.`,
    );
  }
  return { kind: 'password', user: stored.id, hash: stored.hash };
}

/** A wrong password is refused. A cookie that has run out only makes its bearer anonymous. */
export async function authenticate(
  app: App,
  credentials: Credentials | null,
  address: string,
): Promise<Proof | null> {
  if (credentials === null) return null;
  if (credentials.kind === 'cookie') return proveSession(app.database.tables, credentials.secret);
  return proveSecret(app, credentials, address);
}

export async function stillHolds(db: Tables, proof: Proof): Promise<boolean> {
  switch (proof.kind) {
    case 'session':
      return (await db.sessions.count({ id: proof.id, expires: { $gt: new Date() } })) > 0;
    case 'token': {
      const token = await db.tokens.findOne({ hash: proof.hash });
      return token !== null && !hasExpired(token);
    }
    case 'password': {
      const account = await db.users.findOne({ id: proof.user });
      if (!account || account.disabled || needsToken(account)) return false;
      return (await db.passwords.count({ id: proof.user, hash: proof.hash })) > 0;
    }
  }
}

/** Until set-up has asked, nobody may look. */
export async function requiresLogin(app: App): Promise<boolean> {
  const { requireLogin, setupToken } = await loadInstallation(app.database.tables);
  return app.settings.security.require_login ?? (requireLogin || setupToken !== null);
}

/** A user's rights as they are now, or those of someone anonymous. */
export async function actorFor(app: App, user: string | null): Promise<Actor> {
  const [account, directory] = await Promise.all([
    user === null ? null : app.database.tables.users.findOne({ id: user }),
    loadDirectory(app),
  ]);
  if (account && !account.disabled && !isBarred(app, account.id)) {
    return { id: account.id, role: account.role, directory };
  }
  return { id: null, role: (await requiresLogin(app)) ? 'outsider' : 'visitor', directory };
}

/** The rights of whoever showed this proof: their account's, less what a token takes away. */
export async function actorBehind(app: App, proof: Proof | null): Promise<Actor> {
  const actor = await actorFor(app, proof?.user ?? null);
  return proof?.kind === 'token' ? { ...actor, limits: proof.limits } : actor;
}
