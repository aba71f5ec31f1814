import { snapshot } from 'valtio';
import { subscribeKey } from 'valtio/utils';
import type { CallInput } from '../../models/contracts/calls.ts';
import type { SessionUser, SessionView } from '../../models/contracts/people/site.ts';
import { noteAccessChange } from './access.ts';
import { call } from './call.ts';
import { Failure } from './failure.ts';
import { readAfterWrite } from './queries.ts';
import { NO_SESSION, session, setSession } from './session.ts';
import { defineStore } from './stores.ts';

/** All tabs share the cookie, so they share a login too. */
const tabs = defineStore(() => new BroadcastChannel('waggle-session'));

/** Follows logins and logouts in any tab. What one person was shown is not for the next. */
export function watchSession(started: Promise<unknown>): void {
  tabs().addEventListener('message', async ({ data }: MessageEvent<SessionView>) => {
    // The session must not change while React compares it with the server's HTML.
    await started;
    setSession(data);
  });
  subscribeKey(session(), 'csrf', noteAccessChange);
}

export function setSessionInAllTabs(view: SessionView): void {
  // Post first: the store turns the view into proxies, which cannot be cloned.
  tabs().postMessage(view);
  setSession(view);
}

export async function logIn(body: CallInput<'POST /session'>['body']): Promise<void> {
  setSessionInAllTabs(await call('POST /session', { body }));
}

/** Whether a login failed only because the second factor was missing. */
export function needsCode(error: unknown): boolean {
  return error instanceof Failure && 'code' in error.fields;
}

export async function logOut(): Promise<void> {
  const { user, csrf } = snapshot(session());
  const ending = call('DELETE /session', {});
  // Log out before the reply, or the closing of this tab's rooms would look like an expired
  // session.
  setSessionInAllTabs(NO_SESSION);
  await ending.catch((error: unknown) => {
    if (user) setSessionInAllTabs({ user: [structuredClone(user) as SessionUser], csrf });
    throw error;
  });
  // A read that overtook the logout was still answered for the old user.
  noteAccessChange();
}

/** Checks that the session is still valid. If it is not, `call` opens the login dialog. */
export async function checkSession(): Promise<void> {
  if (session().user) await readAfterWrite('GET /session', {}).then(setSession, () => undefined);
}
