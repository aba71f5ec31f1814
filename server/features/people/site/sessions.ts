import type { LoginInput, SessionView } from '../../../../models/contracts/people/site.ts';
import type { SessionRecord } from '../../../../models/db/schemas/people.ts';
import { type Proof, proveToken } from '../../../access/authenticate.ts';
import { can, isAdmin, isSuper } from '../../../access/policy.ts';
import { checkLoginNotPrevented } from '../../../access/prevented-logins.ts';
import { digest, newSecret } from '../../../access/secrets.ts';
import { inMilliseconds } from '../../../core/clock.ts';
import type { Context } from '../../../core/context.ts';
import { Forbidden } from '../../../core/errors.ts';
import { admitByPassword } from '../sign-on/index.ts';
import { storeSession } from '../users/index.ts';

const SESSION_HOURS = 30 * 24;
const HOUR_MS = 60 * 60 * 1000;

export interface NewSession extends SessionRecord {
  cookie: string;
}

export type Login = Pick<SessionRecord, 'user' | 'token'> & { hours?: number };

/** A session has all of its account's rights, for a month. */
async function checkMayStartSession({ db }: Context, proof: Proof): Promise<void> {
  if (proof.kind !== 'token') return;
  if (await db.users.count({ id: proof.user, service: true })) {
    throw new Forbidden('A service account cannot log in. Send its token with each request.');
  }
  if (proof.limits) {
    throw new Forbidden('A token with limits cannot log in. Send it with each request.');
  }
}

/** Checks what was typed into a login form: a token, or a password and perhaps a code. */
export async function checkLogin(ctx: Context, input: LoginInput, address: string): Promise<Login> {
  const accounts = await ctx.app.authCache.now();
  const account = await accounts.userNamed(input.username);
  const proof = account && (await proveToken(ctx.app, accounts, account.id, input.password));
  if (proof) {
    await checkMayStartSession(ctx, proof);
    return { user: proof.user, token: proof.hash };
  }
  const { user, hours } = await admitByPassword(ctx, account, input, address);
  return { user: user.id, token: null, hours };
}

/** Signs in a user whose password or token the caller has checked. */
export async function startSession(ctx: Context, login: Login): Promise<NewSession> {
  const { user, token, hours = SESSION_HOURS } = login;
  checkLoginNotPrevented(ctx.app, user);
  const cookie = newSecret();
  const session = {
    id: digest(cookie),
    user,
    csrf: newSecret(),
    token,
    expires: inMilliseconds(hours * HOUR_MS),
  };
  await storeSession(ctx, session);
  return { ...session, cookie };
}

export async function presentSession(ctx: Context, proof: Proof | null): Promise<SessionView> {
  const user = proof && (await ctx.db.users.findOne({ id: proof.user }));
  if (!user) return { user: [], csrf: null };
  // Whoever has just signed in was still anonymous when the request began.
  const actor = { ...ctx.actor, id: user.id, role: user.role };
  return {
    user: [
      {
        id: user.id,
        User: user.id,
        FullName: user.fullName,
        Email: user.emails[0] ?? '',
        Type: user.service ? 'service' : 'standard',
        isAdmin: isAdmin(actor),
        isSuper: isSuper(actor),
        addProjectAllowed: can(actor, 'project.add', ctx.app.settings),
        addGroupAllowed: can(actor, 'group.add', ctx.app.settings),
        groups: actor.directory.groupsOf(user.id),
      },
    ],
    csrf: proof.kind === 'session' ? proof.csrf : null,
  };
}
