import { type QueryKey, skipToken, type UseQueryOptions, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { proxy, useSnapshot } from 'valtio';
import type { DiffOption, Preferences } from '../../models/contracts/reviews/reading.ts';
import { DEFAULT_PREFERENCES } from '../../models/rules/people/preferences.ts';
import { call } from './call.ts';
import { reportFailure } from './notices.ts';
import { PREFETCH_MS, queryClient } from './queries.ts';
import { session, useUser } from './session.ts';
import { readStored, writeStored } from './storage.ts';
import { defineStore } from './stores.ts';

/**
 * Visitors' preferences live only in local storage. A user's are cached there for the first paint.
 */
function storageKey(): string {
  return `waggle.preferences:${session().user?.id ?? ''}`;
}

function stored(): Preferences {
  return { ...DEFAULT_PREFERENCES, ...readStored<Preferences>(storageKey()) };
}

const preferences = defineStore(() => {
  const reply = queryClient().getQueryData<{ preferences: Preferences }>(preferencesKey());
  return proxy({ ...(reply?.preferences ?? stored()) });
});

function preferencesKey(): QueryKey {
  return ['preferences', session().user?.id];
}

function apply(changes: Partial<Preferences>): void {
  writeStored(storageKey(), Object.assign(preferences(), changes));
}

/** Applies the changes optimistically, and rolls them back if the server refuses. */
export async function choosePreferences(changes: Partial<Preferences>): Promise<void> {
  const before = Object.entries(preferences()).filter(([name]) => name in changes);
  apply(changes);
  // The stored preferences may still be loading, and must not undo this choice.
  void queryClient().cancelQueries({ queryKey: preferencesKey() });
  if (!session().user) return;
  try {
    await call('PATCH /preferences', { body: changes });
  } catch (error) {
    apply(Object.fromEntries(before));
    throw error;
  }
}

export function togglePreference(name: DiffOption): void {
  choosePreferences({ [name]: !preferences()[name] }).catch(reportFailure);
}

export function usePreferences(): Preferences {
  return useSnapshot(preferences());
}

function preferencesQuery(): UseQueryOptions<{ preferences: Preferences }> {
  return {
    queryKey: preferencesKey(),
    queryFn: session().user ? () => call('GET /preferences', {}) : skipToken,
    // A choice made in another window must not rearrange the diff that is being read here.
    staleTime: 'static',
  };
}

export async function prefetchPreferences(): Promise<void> {
  if (session().user) await queryClient().query({ ...preferencesQuery(), gcTime: PREFETCH_MS });
}

/** Loads the preferences of whoever is logged in. Until then, this browser's copy applies. */
export function useOwnPreferences(): void {
  const user = useUser()?.id;
  const { data } = useQuery(preferencesQuery());
  // biome-ignore lint/correctness/useExhaustiveDependencies: the storage key depends on the user
  useEffect(() => {
    if (data) apply(data.preferences);
    else Object.assign(preferences(), stored());
  }, [user, data]);
}
