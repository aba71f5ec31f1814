import { keepPreviousData, type QueryKey, useInfiniteQuery } from '@tanstack/react-query';
import { useCallback, useEffect, useMemo, useState } from 'react';
import { PAGE_SIZE } from '../../../models/rules/rooms.ts';
import { asFailure, type Failure } from '../../api/failure.ts';
import { HISTORY_MS, waitOnServer } from '../../api/queries.ts';
import { useRefetchOnChange } from '../../api/use-call.ts';
import { useVisit } from '../hooks/use-visit.ts';

interface Options<Row> {
  /** Names the list and its filters. */
  key: QueryKey;
  /** Reads up to `max` rows that follow `last`. */
  fetchPage(last: Row | undefined, max: number): Promise<Row[]>;
  /** When it changes, all pages are read again, and the old ones show meanwhile. */
  revision: unknown;
  /** False for a list whose rows would move if it were read again on Back. */
  refetchOnMount?: boolean;
}

export interface Pages<Row> {
  /** Null until the first page is in. */
  read: { rows: Row[]; hasMore: boolean } | null;
  isLoading: boolean;
  failure: Failure | null;
  /** After a failure, it retries the request that failed. */
  loadMore(): void;
}

/** A list that is read page by page. It is cached for each history entry, for Back and Forward. */
export function usePages<Row>(options: Options<Row>): Pages<Row> {
  const { key, fetchPage, revision, refetchOnMount = true } = options;
  const queryKey = ['pages', useVisit(), ...key];
  const { data, error, isFetching, hasNextPage, isFetchNextPageError, fetchNextPage, refetch } =
    useInfiniteQuery({
      queryKey,
      // One row more than is shown tells whether the list goes on.
      queryFn: ({ pageParam }) => fetchPage(pageParam as Row | undefined, PAGE_SIZE + 1),
      initialPageParam: undefined as Row | undefined,
      getNextPageParam: (rows) => (rows.length > PAGE_SIZE ? rows[PAGE_SIZE - 1] : undefined),
      placeholderData: keepPreviousData,
      gcTime: HISTORY_MS,
      refetchOnMount,
    });
  waitOnServer(!data, [queryKey]);
  useRefetchOnChange(queryKey, revision);

  // A refetch cancels a request for the next page, so the wanted count is kept to repeat it.
  const pageCount = data?.pages.length ?? 0;
  const [wantedCount, setWantedCount] = useState(0);
  const isPageDue = hasNextPage && pageCount < wantedCount && !isFetching && !error;
  useEffect(() => {
    if (isPageDue) void fetchNextPage();
  });

  const loadMore = useCallback(() => {
    if (!error) setWantedCount(pageCount + 1);
    else void (isFetchNextPageError ? fetchNextPage() : refetch());
  }, [error, pageCount, isFetchNextPageError, fetchNextPage, refetch]);

  const read = useMemo(() => {
    if (!data) return null;
    const rows = data.pages.flatMap((page) => page.slice(0, PAGE_SIZE));
    return { rows, hasMore: (data.pages.at(-1)?.length ?? 0) > PAGE_SIZE };
  }, [data]);

  const failure = error && !isFetching ? asFailure(error) : null;
  return { read, isLoading: isFetching, failure, loadMore };
}
