import { useInfiniteQuery } from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import type { FileView } from '../../../models/contracts/repositories/diffs.ts';
import { reportFailure } from '../../api/notices.ts';
import type { DiffStore, Place } from '../state/diff-store.ts';
import { FILES_AT_ONCE, findInFiles } from './find-in-files.ts';

/** The search stops after this many hits. */
const ENOUGH_HITS = 1000;

export interface Search {
  hits: readonly Place[];
  /** `cut` if it ended before the last file. */
  status: 'running' | 'done' | 'cut';
}

/** Searches the whole diff, some files at a time. It marks the hits and goes to the first. */
export function useSearch(store: DiffStore, files: readonly FileView[], text: string): Search {
  const { data, error, isFetching, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ['diff search', store.id, text],
    queryFn: ({ pageParam: start }) =>
      findInFiles(store, files.slice(start, start + FILES_AT_ONCE), text),
    initialPageParam: 0,
    getNextPageParam: (_hits, _pages, start) =>
      start + FILES_AT_ONCE < files.length ? start + FILES_AT_ONCE : undefined,
    enabled: text !== '',
    staleTime: 'static',
    // Hits name their files by identity.
    structuralSharing: false,
  });
  const hits = useMemo(() => data?.pages.flat() ?? [], [data]);
  const isCut = error !== null || (hasNextPage && hits.length >= ENOUGH_HITS);

  useEffect(() => {
    if (hasNextPage && !isFetching && !isCut) void fetchNextPage();
  });

  useEffect(() => {
    if (error) reportFailure(error);
  }, [error]);

  const [first] = hits;
  useEffect(() => {
    if (first) store.goTo(first, false);
  }, [store, first]);

  useEffect(() => {
    store.view.searchText = text;
    return (): void => {
      store.view.searchText = '';
    };
  }, [store, text]);

  if (isCut) return { hits, status: 'cut' };
  return { hits, status: data && !hasNextPage ? 'done' : 'running' };
}
