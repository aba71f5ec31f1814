import { type UseQueryOptions, useQueries, useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { UserView } from '../../models/contracts/people/users.ts';
import { call } from './call.ts';
import { putInCache, queryClient, waitOnServer } from './queries.ts';
import { defineStore, pageData } from './stores.ts';

const BATCH_SIZE = 100;

/** Events keep accounts current, so they neither go stale nor expire. */
const FOREVER = Number.POSITIVE_INFINITY;

interface Batch {
  ids: string[];
  reply: Promise<{ users: UserView[] }>;
}

/** The batches that have not been sent yet, oldest first. */
const openBatches = defineStore((): Batch[] => []);

function openBatch(): Batch {
  const batches = openBatches();
  const last = batches.at(-1);
  if (last && last.ids.length < BATCH_SIZE) return last;
  const ids: string[] = [];
  const reply = Promise.resolve().then(() => {
    batches.shift();
    return call('GET /users', { query: { ids } });
  });
  batches.push({ ids, reply });
  return { ids, reply };
}

/** All the accounts that one render needs go out as one call. Null if there is no such user. */
async function fetchAccount(id: string): Promise<UserView | null> {
  const { ids, reply } = openBatch();
  ids.push(id);
  return (await reply).users.find((user) => user.id === id) ?? null;
}

function accountKey(id: string): string[] {
  return ['account', id];
}

function accountQuery(id: string): UseQueryOptions<UserView | null> {
  return {
    queryKey: accountKey(id),
    queryFn: () => fetchAccount(id),
    staleTime: FOREVER,
    gcTime: FOREVER,
  };
}

export function rememberUser(user: UserView): void {
  // A reply that is in flight could be older.
  void queryClient().cancelQueries({ queryKey: accountKey(user.id) });
  putInCache(accountKey(user.id), user, { gcTime: FOREVER });
}

/** Undefined until it has loaded, and null if there is no such user or it failed to load. */
export function useAccount(id: string): UserView | null | undefined {
  const { data, isError, isPending } = useQuery(accountQuery(id));
  waitOnServer(isPending, [accountKey(id)]);
  return isError ? (data ?? null) : data;
}

function marked(name: string, account: UserView | null | undefined): string {
  return account?.type === 'service' ? t('services.named', { name }) : name;
}

/** What to call a user in a sentence, or null until that has loaded. An agent's name says so. */
export function useName(id: string): string | null {
  const name = useBareName(id);
  const account = useAccount(id);
  return name && marked(name, account);
}

/** The same for a place that marks agents by itself. */
export function useBareName(id: string): string | null {
  const account = useAccount(id);
  if (!pageData().config.users.display_fullname) return id;
  return account === undefined ? null : (account?.fullName ?? id);
}

/** Loads these users' names for `nameOf`, and renders again as they arrive. True once all have. */
export function useNamesOf(ids: readonly string[]): boolean {
  const accounts = useQueries({ queries: [...new Set(ids)].map(accountQuery) });
  const isPending = accounts.some((account) => account.isPending);
  waitOnServer(isPending, ids.map(accountKey));
  return !isPending;
}

/** What a user is called, if that has loaded, or else their id. An agent's name says so. */
export function nameOf(id: string): string {
  const account = queryClient().getQueryData<UserView | null>(accountKey(id));
  // Another part of the page may load it later, and the browser would then differ from the HTML.
  if (account === undefined) pageData().server?.waitFor(queryClient().query(accountQuery(id)));
  const name = (pageData().config.users.display_fullname && account?.fullName) || id;
  return marked(name, account);
}
