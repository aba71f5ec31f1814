import { useEffect } from 'react';
import { proxy, useSnapshot } from 'valtio';
import type { UserView } from '../../models/contracts/users.ts';
import { call } from './call.ts';
import { pageData } from './page-data.ts';

const BATCH_SIZE = 100;
const DIRECTORY_FRESH_MS = 60_000;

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

let directory = { users: Promise.resolve<UserView[]>([]), until: 0 };

function loadDirectory(): Promise<UserView[]> {
  if (Date.now() > directory.until) {
    const users = call('GET /users', { query: {} }).then(
      (reply) => reply.users,
      () => [],
    );
    directory = { users, until: Date.now() + DIRECTORY_FRESH_MS };
  }
  return directory.users;
}

/** Users whose id or name holds the text. Those where it starts a word come first. */
export async function findUsers(text: string, max: number): Promise<UserView[]> {
  const wanted = ` ${text.toLowerCase()}`;
  const wordsOf = ({ id, fullName }: UserView): string => ` ${id} ${fullName}`.toLowerCase();
  const matches = (await loadDirectory()).filter((user) => wordsOf(user).includes(wanted.trim()));
  const leading = matches.filter((user) => wordsOf(user).includes(wanted));
  return [...new Set([...leading, ...matches])].slice(0, max);
}

/** What a user is called, as far as that is known by now. */
export function nameOf(id: string): string {
  return (pageData.config.users.display_fullname && names[keyOf(id)]) || id;
}
