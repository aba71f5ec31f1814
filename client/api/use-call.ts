import {
  hashKey,
  type QueryKey,
  skipToken,
  type UseQueryOptions,
  useQuery,
} from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import type { CallInput, CallReply } from '../../models/contracts/calls.ts';
import { call } from './call.ts';
import { asFailure, type Failure } from './failure.ts';
import { callKey, type ReadName, refetch, waitOnServer } from './queries.ts';

export interface Loaded<Data> {
  data: Data | null;
  /** Why there is no data. */
  failure: Failure | null;
  reload(): void;
}

type Options<Data> = Pick<
  UseQueryOptions<Data>,
  'gcTime' | 'staleTime' | 'placeholderData' | 'structuralSharing' | 'meta'
>;

/** For a diff, which must not be replaced while it is being read. A refusal still removes it. */
export const KEEP_FIRST_REPLY = {
  structuralSharing: (first: unknown, next: unknown): unknown => first ?? next,
};

/** Refetches a query whenever `revision` changes, such as the mark of a room. */
export function useRefetchOnChange(queryKey: QueryKey, revision: unknown): void {
  const hash = hashKey(queryKey);
  const last = useRef({ hash, revision });
  useEffect(() => {
    const isOutdated = last.current.hash === hash && last.current.revision !== revision;
    last.current = { hash, revision };
    if (isOutdated) void refetch({ queryKey, exact: true });
  });
}

/**
 * Reads a call, unless `input` is null. It reads again whenever `revision` or the viewer's access
 * changes, and keeps the old reply meanwhile.
 */
export function useCall<Name extends ReadName>(
  name: Name,
  input: CallInput<Name> | null,
  revision?: unknown,
  options?: Options<CallReply<Name>>,
): Loaded<CallReply<Name>> {
  const queryKey = input ? callKey(name, input) : [name];
  const queryFn = input ? (): Promise<CallReply<Name>> => call(name, input) : skipToken;
  const {
    data = null,
    error,
    isPending,
  } = useQuery<CallReply<Name>>({ queryKey, queryFn, ...options });
  waitOnServer(isPending && input !== null, [queryKey]);
  useRefetchOnChange(queryKey, input && revision);
  return {
    data,
    failure: error && data === null ? asFailure(error) : null,
    reload: () => void refetch({ queryKey, exact: true }),
  };
}
