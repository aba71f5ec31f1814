import { proxy, useSnapshot } from 'valtio';
import type { SessionUser, SessionView } from '../../models/contracts/people/site.ts';
import { defineStore, pageData } from './stores.ts';

export const session = defineStore(() =>
  proxy({
    user: pageData().user,
    csrf: pageData().csrf,
    /** Why the login dialog is open, if it is. */
    prompt: null as 'asked' | 'expired' | null,
  }),
);

export function useUser(): SessionUser | null {
  return useSnapshot(session()).user as SessionUser | null;
}

export function setSession(view: SessionView): void {
  const user = view.user[0] ?? null;
  Object.assign(session(), { user, csrf: view.csrf, prompt: null });
  document.body.classList.toggle('admin', user?.isAdmin ?? false);
}

export const NO_SESSION: SessionView = { user: [], csrf: null };

export function expireSession(): void {
  if (!session().user) return;
  setSession(NO_SESSION);
  session().prompt = 'expired';
}

export function askToLogIn(): void {
  session().prompt = 'asked';
}
