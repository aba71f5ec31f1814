import { useEffect } from 'react';
import { proxy, ref, useSnapshot } from 'valtio';
import type { UserView } from '../../models/contracts/people/users.ts';
import { call } from './call.ts';
import { pageData } from './page-data.ts';

const BATCH_SIZE = 100;
const LIST_FRESH_MS = 10_000;

/** Null for an id that is nobody's. */
const accounts = proxy<Record<string, UserView | null>>({});
const asked = new Set<string>();
const waiting: string[] = [];

/** The prefix keeps an id such as `constructor` from meaning something to the object. */
function keyOf(id: string): string {
  return `@${id}`;
}

export function rememberUser(user: UserView): void {
  asked.add(user.id);
  accounts[keyOf(user.id)] = ref(user);
}

async function fetchWaiting(): Promise<void> {
  while (waiting.length > 0) {
    const ids = waiting.splice(0, BATCH_SIZE);
    const reply = await call('GET /users', { query: { ids } }).catch(() => null);
    // An event may have overtaken the reply with something newer.
    for (const user of reply?.users ?? []) accounts[keyOf(user.id)] ??= ref(user);
    for (const id of ids) {
      accounts[keyOf(id)] ??= null;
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

/** Undefined for the moment until it is known, and null if there is no such user. */
export function useAccount(id: string): UserView | null | undefined {
  useEffect(() => ask(id), [id]);
  return useSnapshot(accounts)[keyOf(id)] as UserView | null | undefined;
}

/** What to call a user, or null for the moment until that is known. */
export function useName(id: string): string | null {
  const account = useAccount(id);
  if (!pageData.config.users.display_fullname) return id;
  return account === undefined ? null : (account?.fullName ?? id);
}

/** Renders again as the names of these users become known to `nameOf`. Tells if all are. */
export function useNamesOf(ids: readonly string[]): boolean {
  const known = useSnapshot(accounts);
  const missing = ids.filter((id) => known[keyOf(id)] === undefined);
  useEffect(() => missing.forEach(ask));
  return missing.length === 0;
}

let everyone = { users: Promise.resolve<UserView[]>([]), until: 0 };

function loadEveryone(): Promise<UserView[]> {
  if (Date.now() > everyone.until) {
    const users = call('GET /users', { query: {} }).then(
      (reply) => reply.users,
      () => [],
    );
    everyone = { users, until: Date.now() + LIST_FRESH_MS };
  }
  return everyone.users;
}

/** Users whose id or name holds the text. Those where it starts a word come first. */
export async function findUsers(
  text: string,
  max: number,
  peopleOnly = false,
): Promise<UserView[]> {
  const wanted = ` ${text.toLowerCase()}`;
  const wordsOf = ({ id, fullName }: UserView): string => ` ${id} ${fullName}`.toLowerCase();
  const offered = (await loadEveryone()).filter(
    ({ type, disabled }) => !peopleOnly || (type === 'standard' && !disabled),
  );
  const matches = offered.filter((user) => wordsOf(user).includes(wanted.trim()));
  const leading = matches.filter((user) => wordsOf(user).includes(wanted));
  return [...new Set([...leading, ...matches])].slice(0, max);
}

/** What a user is called, as far as that is known by now. */
export function nameOf(id: string): string {
  return (pageData.config.users.display_fullname && accounts[keyOf(id)]?.fullName) || id;
}
