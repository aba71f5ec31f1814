import { snapshot } from 'valtio';
import type { CallInput } from '../../models/contracts/calls.ts';
import type { SessionUser, SessionView } from '../../models/contracts/people/site.ts';
import { call } from './call.ts';
import { Failure } from './failure.ts';
import { adoptSession, NO_SESSION, session } from './session.ts';

/** All tabs share the cookie, so they share a login too. */
const tabs = new BroadcastChannel('waggle-session');
tabs.addEventListener('message', ({ data }: MessageEvent<SessionView>) => adoptSession(data));

export function adoptInAllTabs(view: SessionView): void {
  // First, since the store turns what it adopts into proxies, which cannot be sent.
  tabs.postMessage(view);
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
  const { user, csrf } = snapshot(session);
  const ending = call('DELETE /session', {});
  // At once, or the server closing this tab's rooms would read as an expired session.
  adoptInAllTabs(NO_SESSION);
  await ending.catch((error: unknown) => {
    if (user) adoptInAllTabs({ user: [structuredClone(user) as SessionUser], csrf });
    throw error;
  });
}

/** Asks whether the session still holds. If not, the failed call itself says so on screen. */
export async function checkSession(): Promise<void> {
  if (session.user) await call('GET /session', {}).then(adoptSession, () => undefined);
}
