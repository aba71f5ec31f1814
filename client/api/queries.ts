// The cache of the server's replies. By default a reply is kept only while it is on screen, so a
// form never starts from old values.
import {
  CancelledError,
  hashKey,
  QueryCache,
  QueryClient,
  type QueryFilters,
  type QueryKey,
} from '@tanstack/react-query';
import type { CallInput, CallName, CallReply } from '../../models/contracts/calls.ts';
import { call, urlOf } from './call.ts';
import { Failure } from './failure.ts';
import { defineStore, pageData } from './stores.ts';

export type ReadName = Extract<CallName, `GET ${string}`>;

/** How long data that arrived ahead of its page waits for that page. */
export const PREFETCH_MS = 10_000;

/** How long a page's data is kept after leaving it, so that Back shows it at once. */
export const HISTORY_MS = 30 * 60_000;

function isRefusal(error: unknown): boolean {
  return error instanceof Failure && error.status >= 400 && error.status < 500;
}

export const queryClient = defineStore(
  () =>
    new QueryClient({
      queryCache: new QueryCache({
        // Old content stays through an outage, but not once the server has refused it.
        onError: (error, query) => isRefusal(error) && query.setState({ data: undefined }),
      }),
      defaultOptions: {
        queries: {
          // The server has nothing on screen, and drops the whole cache after its render.
          gcTime: pageData().server ? PREFETCH_MS : 0,
          retry: false,
          // The socket reports changes and lost connections. A local server needs no network.
          refetchOnWindowFocus: false,
          networkMode: 'always',
        },
      },
    }),
);

/** On the server, a component waits for these queries of its own, so a page is rendered once. */
export function waitOnServer(isPending: boolean, queryKeys: readonly QueryKey[]): void {
  const { server } = pageData();
  if (!server || !isPending) return;
  const cache = queryClient().getQueryCache();
  const queries = queryKeys.flatMap((key) => cache.get(hashKey(key)) ?? []);
  const unread = queries.filter(({ state }) => state.status === 'pending');
  server.waitFor(Promise.all(unread.map((query) => query.fetch())));
}

export function callKey<Name extends ReadName>(name: Name, input: CallInput<Name>): QueryKey {
  return [urlOf(name, input)];
}

/** Reads a call outside a component. It joins an equal request that is in flight. */
export async function read<Name extends ReadName>(
  name: Name,
  input: CallInput<Name>,
  options?: { staleTime: number; gcTime: number },
): Promise<CallReply<Name>> {
  const queryKey = callKey(name, input);
  try {
    return await queryClient().query({ queryKey, queryFn: () => call(name, input), ...options });
  } catch (error) {
    // The request was dropped because its reply could be out of date, so it is sent again.
    if (error instanceof CancelledError) return read(name, input, options);
    throw error;
  }
}

/** The same after a write, which a request that is already in flight could have missed. */
export function readAfterWrite<Name extends ReadName>(
  name: Name,
  input: CallInput<Name>,
): Promise<CallReply<Name>> {
  queryClient().removeQueries({ queryKey: callKey(name, input), type: 'inactive' });
  return read(name, input);
}

/** Reads queries again. Requests in flight are cancelled first, as their replies may be too old. */
export async function refetch(filters: QueryFilters): Promise<void> {
  await queryClient().cancelQueries(filters);
  await queryClient().invalidateQueries(filters, { cancelRefetch: false });
}

interface Lifetime {
  /** How long it is kept while nothing shows it. */
  gcTime: number;
  /** How long it stands in for a request. Otherwise it only shows until the reply is in. */
  freshMs?: number;
}

/** Caches data that no query fetched, so that it expires and is dropped like any reply. */
export function putInCache(
  queryKey: QueryKey,
  data: unknown,
  { gcTime, freshMs = 0 }: Lifetime,
): void {
  const client = queryClient();
  const options = client.defaultQueryOptions({ queryKey, gcTime, structuralSharing: false });
  const query = client.getQueryCache().build(client, options);
  // Data goes stale at its `updatedAt`, since the default `staleTime` is zero.
  query.setData(data, { manual: true, updatedAt: Date.now() + freshMs });
}

/** Caches a call's reply that arrived ahead of its page, as part of another. */
export function preloadReply<Name extends ReadName>(
  name: Name,
  input: CallInput<Name>,
  reply: CallReply<Name>,
  freshMs = PREFETCH_MS,
): void {
  putInCache(callKey(name, input), reply, { gcTime: PREFETCH_MS, freshMs });
}

export function cachedReply<Name extends ReadName>(
  name: Name,
  input: CallInput<Name>,
): CallReply<Name> | undefined {
  return queryClient().getQueryData(callKey(name, input));
}
