import { type Dispatch, type SetStateAction, useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import { onAccessChange } from '../../api/access.ts';
import { useUser } from '../../api/session.ts';

const VISITS_KEPT = 10;

const visits = new Map<string, Map<string, unknown>>();

onAccessChange(() => visits.clear());

/** Names one entry of the browser's history, as one person saw it. */
export function useVisit(): string {
  const { key, pathname, search, hash } = useLocation();
  return JSON.stringify([key, pathname, search, hash, useUser()?.id]);
}

function remember(visit: string, name: string, value: unknown): void {
  const memory = visits.get(visit) ?? new Map();
  visits.delete(visit);
  visits.set(visit, memory.set(name, value));
  for (const old of [...visits.keys()].slice(0, -VISITS_KEPT)) visits.delete(old);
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
  const [value, setValue] = useState(() => (visits.get(visit)?.get(name) as Value) ?? initial);
  useEffect(() => remember(visit, name, value), [visit, name, value]);
  return [value, setValue];
}
