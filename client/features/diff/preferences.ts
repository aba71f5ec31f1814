import { useEffect } from 'react';
import { proxy, useSnapshot } from 'valtio';
import type { Preferences } from '../../../models/contracts/reading.ts';
import { DEFAULT_PREFERENCES } from '../../../models/rules/preferences.ts';
import { call } from '../../api/call.ts';
import { reportFailure } from '../../api/notices.ts';
import { session, useUser } from '../../api/session.ts';
import { readStored, writeStored } from '../../ui/storage.ts';

/** A visitor's only copy. For a user it gives the first paint the right layout. */
function storageKey(): string {
  return `waggle.diff.preferences:${session.user?.id ?? ''}`;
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

export function togglePreference(name: keyof Preferences): void {
  const chosen = !preferences[name];
  choices += 1;
  adopt({ [name]: chosen });
  if (!session.user) return;
  call('PATCH /preferences', { body: { [name]: chosen } }).catch((error: unknown) => {
    adopt({ [name]: !chosen });
    reportFailure(error);
  });
}

export function usePreferences(): Preferences {
  return useSnapshot(preferences);
}

/** Takes the preferences of whoever is logged in, now and after each login. */
export function useOwnPreferences(): Preferences {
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
  return usePreferences();
}
