import { useEffect } from 'react';
import { proxy, useSnapshot } from 'valtio';
import { call } from './call.ts';
import { pageData } from './page-data.ts';

const BATCH_SIZE = 100;

const names = proxy<Record<string, string>>({});
const asked = new Set<string>();
const waiting: string[] = [];

/** The prefix keeps an id such as `constructor` from meaning something to the object. */
function keyOf(id: string): string {
  return `@${id}`;
}

export function rememberName(id: string, fullName: string): void {
  names[keyOf(id)] = fullName;
}

async function fetchWaiting(): Promise<void> {
  while (waiting.length > 0) {
    const ids = waiting.splice(0, BATCH_SIZE);
    const reply = await call('GET /users', { query: { ids } }).catch(() => null);
    for (const { id, fullName } of reply?.users ?? []) rememberName(id, fullName);
    for (const id of ids) {
      names[keyOf(id)] ??= id;
      if (!reply) asked.delete(id);
    }
  }
}

/** All the names that one render needs go out as one call. */
function ask(id: string): void {
  if (asked.has(id)) return;
  asked.add(id);
  if (waiting.push(id) === 1) queueMicrotask(fetchWaiting);
}

/** What to call a user, or null for the moment until that is known. */
export function useName(id: string): string | null {
  const showsFullNames = pageData.config.users.display_fullname;
  useEffect(() => {
    if (showsFullNames) ask(id);
  }, [id, showsFullNames]);
  const name = useSnapshot(names)[keyOf(id)];
  return showsFullNames ? (name ?? null) : id;
}
