import { useCallback, useEffect, useState } from 'react';
import { MAX_PAGE, PAGE_SIZE } from '../../../models/rules/rooms.ts';
import { asFailure, type Failure } from '../../api/failure.ts';
import { useVisitState } from '../hooks/use-visit.ts';

/** Rows stay through an outage, but not once the server has refused them. */
const REFUSALS = [401, 403, 404];

/** Reads up to `max` rows that follow `last`. */
type FetchPage<Row> = (last: Row | undefined, max: number) => Promise<Row[]>;

interface Read<Row> {
  rows: Row[];
  hasMore: boolean;
}

export interface Pages<Row> {
  /** Null until the first page is in. */
  read: Read<Row> | null;
  isLoading: boolean;
  failure: Failure | null;
  loadMore(): void;
}

async function readOn<Row>(kept: Row[], count: number, fetch: FetchPage<Row>): Promise<Read<Row>> {
  const rows = [...kept];
  // One row more than is shown tells whether the list goes on.
  while (rows.length <= count) {
    const max = Math.min(count + 1 - rows.length, MAX_PAGE);
    const page = await fetch(rows.at(-1), max);
    rows.push(...page);
    if (page.length < max) return { rows, hasMore: false };
  }
  return { rows: rows.slice(0, count), hasMore: true };
}

/**
 * A list that is read page by page, and kept for the way back. When `freshness` changes, all its
 * pages are read again, and the old ones show meanwhile. Each list of one page has its own `name`.
 */
export function usePages<Row>(
  fetchPage: FetchPage<Row>,
  freshness: unknown,
  name = 'pages',
): Pages<Row> {
  const [read, setRead] = useVisitState<(Read<Row> & { freshness: unknown }) | null>(name, null);
  const [wanted, setWanted] = useState(Math.max(read?.rows.length ?? 0, PAGE_SIZE));
  const [failure, setFailure] = useState<Failure | null>(null);
  const current = read && read.freshness === freshness ? read : null;
  const isLoading = !failure && (!current || (current.hasMore && current.rows.length < wanted));

  useEffect(() => {
    if (!isLoading) return undefined;
    let stillWanted = true;
    readOn(current?.rows ?? [], wanted, fetchPage).then(
      (result) => stillWanted && setRead({ ...result, freshness }),
      (error: unknown) => {
        if (!stillWanted) return;
        const failed = asFailure(error);
        if (REFUSALS.includes(failed.status)) setRead(null);
        setFailure(failed);
      },
    );
    return (): void => {
      stillWanted = false;
    };
  }, [isLoading, current, wanted, fetchPage, freshness, setRead]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a fresh start is worth another try
  useEffect(() => setFailure(null), [freshness]);

  const loaded = read?.rows.length ?? 0;
  const loadMore = useCallback(() => {
    setFailure(null);
    setWanted(loaded + PAGE_SIZE);
  }, [loaded]);

  return { read, isLoading, failure, loadMore };
}
