import { useEffect } from 'react';
import { proxy, useSnapshot } from 'valtio';
import type { DiffOption, Preferences } from '../../models/contracts/reviews/reading.ts';
import { DEFAULT_PREFERENCES } from '../../models/rules/people/preferences.ts';
import { call } from './call.ts';
import { reportFailure } from './notices.ts';
import { session, useUser } from './session.ts';
import { readStored, writeStored } from './storage.ts';

/** A visitor's only copy. For a user it gives the first paint the right layout. */
function storageKey(): string {
  return `waggle.preferences:${session.user?.id ?? ''}`;
}

function stored(): Preferences {
  return { ...DEFAULT_PREFERENCES, ...readStored<Preferences>(storageKey()) };
}

const preferences = proxy(stored());

/** Counts choices, so that an answer from before one of them cannot undo it. */
let choices = 0;

function adopt(changes: Partial<Preferences>): void {
  writeStored(storageKey(), Object.assign(preferences, changes));
}

/** They hold at once, and are taken back if the server refuses them. */
export async function choosePreferences(changes: Partial<Preferences>): Promise<void> {
  const before = Object.entries(preferences).filter(([name]) => name in changes);
  choices += 1;
  adopt(changes);
  if (!session.user) return;
  try {
    await call('PATCH /preferences', { body: changes });
  } catch (error) {
    adopt(Object.fromEntries(before));
    throw error;
  }
}

export function togglePreference(name: DiffOption): void {
  choosePreferences({ [name]: !preferences[name] }).catch(reportFailure);
}

export function usePreferences(): Preferences {
  return useSnapshot(preferences);
}

/** Takes the preferences of whoever is logged in, now and after each login. */
export function useOwnPreferences(): void {
  const user = useUser()?.id;
  useEffect(() => {
    Object.assign(preferences, stored());
    const asked = ++choices;
    if (!user) return;
    call('GET /preferences', {}).then(
      (reply) => asked === choices && adopt(reply.preferences),
      // The copy in this browser will do.
      () => undefined,
    );
  }, [user]);
}
