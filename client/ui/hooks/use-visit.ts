import { type Dispatch, type SetStateAction, useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import { HISTORY_MS, putInCache, queryClient } from '../../api/queries.ts';
import { useUser } from '../../api/session.ts';
import { defineStore } from '../../api/stores.ts';

const firstEntry = defineStore(() => ({ key: '' }));

/** Names one entry of the browser's history, as one person saw it. */
export function useVisit(): string {
  const { key, pathname, search, hash } = useLocation();
  // A reload keeps its entry's key, which the server does not know.
  firstEntry().key ||= key;
  const entry = key === firstEntry().key ? 'first' : key;
  return JSON.stringify([entry, pathname, search, hash, useUser()?.id]);
}

/**
 * State that Back and Forward bring back in the first render, so that the page is long enough for
 * its scroll position to be restored. The component must have `useVisit()` as its key.
 */
export function useVisitState<Value>(
  name: string,
  initial: Value,
): [Value, Dispatch<SetStateAction<Value>>] {
  const visit = useVisit();
  const [value, setValue] = useState(
    () => queryClient().getQueryData<Value>(['visit', visit, name]) ?? initial,
  );
  // It can hold the server's rows, so it is cached like them, and dropped when access changes.
  useEffect(
    () => putInCache(['visit', visit, name], value, { gcTime: HISTORY_MS }),
    [visit, name, value],
  );
  return [value, setValue];
}
