import { type QueryKey, skipToken, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { proxy, useSnapshot } from 'valtio';
import type { DiffOption, Preferences } from '../../models/contracts/reviews/reading.ts';
import { DEFAULT_PREFERENCES } from '../../models/rules/people/preferences.ts';
import { call } from './call.ts';
import { reportFailure } from './notices.ts';
import { queryClient } from './queries.ts';
import { session, useUser } from './session.ts';
import { readStored, writeStored } from './storage.ts';
import { defineStore } from './stores.ts';

/** A visitor's only copy. For a user it gives the first paint the right layout. */
function storageKey(): string {
  return `waggle.preferences:${session().user?.id ?? ''}`;
}

function stored(): Preferences {
  return { ...DEFAULT_PREFERENCES, ...readStored<Preferences>(storageKey()) };
}

const preferences = defineStore(() => proxy(stored()));

function preferencesKey(): QueryKey {
  return ['preferences', session().user?.id];
}

function adopt(changes: Partial<Preferences>): void {
  writeStored(storageKey(), Object.assign(preferences(), changes));
}

/** They hold at once, and are taken back if the server refuses them. */
export async function choosePreferences(changes: Partial<Preferences>): Promise<void> {
  const before = Object.entries(preferences()).filter(([name]) => name in changes);
  adopt(changes);
  // The stored preferences may still be loading, and must not undo this choice.
  void queryClient().cancelQueries({ queryKey: preferencesKey() });
  if (!session().user) return;
  try {
    await call('PATCH /preferences', { body: changes });
  } catch (error) {
    adopt(Object.fromEntries(before));
    throw error;
  }
}

export function togglePreference(name: DiffOption): void {
  choosePreferences({ [name]: !preferences()[name] }).catch(reportFailure);
}

export function usePreferences(): Preferences {
  return useSnapshot(preferences());
}

/** Loads the preferences of whoever is logged in. Until then, this browser's copy applies. */
export function useOwnPreferences(): void {
  const user = useUser()?.id;
  const { data } = useQuery({
    queryKey: preferencesKey(),
    queryFn: user ? () => call('GET /preferences', {}) : skipToken,
    // A choice made in another window must not rearrange the diff that is being read here.
    staleTime: 'static',
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: the storage key depends on the user
  useEffect(() => {
    if (data) adopt(data.preferences);
    else Object.assign(preferences(), stored());
  }, [user, data]);
}
