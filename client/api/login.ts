import { snapshot } from 'valtio';
import { subscribeKey } from 'valtio/utils';
import type { CallInput } from '../../models/contracts/calls.ts';
import type { SessionUser, SessionView } from '../../models/contracts/people/site.ts';
import { noteAccessChange } from './access.ts';
import { call } from './call.ts';
import { Failure } from './failure.ts';
import { readAfterWrite } from './queries.ts';
import { adoptSession, NO_SESSION, session } from './session.ts';
import { defineStore } from './stores.ts';

/** All tabs share the cookie, so they share a login too. */
const tabs = defineStore(() => new BroadcastChannel('waggle-session'));

/** Follows logins and logouts in any tab. What one person was shown is not for the next. */
export function watchSession(): void {
  tabs().addEventListener('message', ({ data }: MessageEvent<SessionView>) => adoptSession(data));
  subscribeKey(session(), 'csrf', noteAccessChange);
}

export function adoptInAllTabs(view: SessionView): void {
  // First, since the store turns what it adopts into proxies, which cannot be sent.
  tabs().postMessage(view);
  adoptSession(view);
}

export async function logIn(body: CallInput<'POST /session'>['body']): Promise<void> {
  adoptInAllTabs(await call('POST /session', { body }));
}

/** Whether a login failed only for want of the second factor. */
export function needsCode(error: unknown): boolean {
  return error instanceof Failure && 'code' in error.fields;
}

export async function logOut(): Promise<void> {
  const { user, csrf } = snapshot(session());
  const ending = call('DELETE /session', {});
  // At once, or the server closing this tab's rooms would read as an expired session.
  adoptInAllTabs(NO_SESSION);
  await ending.catch((error: unknown) => {
    if (user) adoptInAllTabs({ user: [structuredClone(user) as SessionUser], csrf });
    throw error;
  });
  // A read that overtook the logout was still answered for the old user.
  noteAccessChange();
}

/** Asks whether the session still holds. If not, the failed call itself says so on screen. */
export async function checkSession(): Promise<void> {
  if (session().user) await readAfterWrite('GET /session', {}).then(adoptSession, () => undefined);
}
