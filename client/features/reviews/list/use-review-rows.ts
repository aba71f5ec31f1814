import { useMemo } from 'react';
import type { ReviewSummary } from '../../../../models/contracts/reviews/reviews.ts';
import {
  commitWords,
  matchesReview,
  REVIEW_ORDERS,
  searchWords,
} from '../../../../models/rules/reviews/review-filter.ts';
import { call } from '../../../api/call.ts';
import { type Pages, usePages } from '../../../ui/lists/use-pages.ts';
import type { ListQuery } from './list-query.ts';
import { newestCopies, withStacksTogether } from './order.ts';
import { useCommitSearchRevision } from './use-commit-search.ts';
import { useViewer } from './use-list-scope.ts';

/** What a list needs of the `reviews` room. */
export interface ReviewsRoom {
  /** A new one may follow missed events, so the pages are read again. */
  snapshot: object | null;
  /** The reviews that have changed since. */
  live: readonly ReviewSummary[] | undefined;
}

interface ReviewRows {
  pages: Pages<ReviewSummary>;
  rows: ReviewSummary[];
  /** The newest copy of each review that was read or has changed, in the list or not. */
  known: Map<number, ReviewSummary>;
  order(a: ReviewSummary, b: ReviewSummary): number;
}

/** What a row that the server listed must still meet after a change. A row has no commit ids. */
function withoutCommitIds(query: ListQuery): ListQuery {
  const ids = commitWords(query);
  const others = searchWords(query.keywords).filter(({ text }) => !ids.includes(text));
  return { ...query, keywords: others.map(({ text }) => text).join(' ') };
}

/** The pages of a filtered list, kept current by the events of the `reviews` room. */
export function useReviewRows(query: ListQuery, { snapshot, live }: ReviewsRoom): ReviewRows {
  const viewer = useViewer();
  const order = REVIEW_ORDERS[query.resultOrder];
  const versions = useCommitSearchRevision(query, live);
  const revision = useMemo(
    () => (versions ? { snapshot, versions } : snapshot),
    [snapshot, versions],
  );
  const pages = usePages({
    key: ['reviews', query],
    fetchPage: async (last: ReviewSummary | undefined, max: number) => {
      const start = { after: last?.id, afterSorted: last?.updated };
      return (await call('GET /reviews', { query: { ...query, ...start, max, maxCount: 0 } }))
        .reviews;
    },
    revision,
  });
  const { read } = pages;

  const known = useMemo(
    () => newestCopies(read ? [...read.rows, ...(live ?? [])] : []),
    [read, live],
  );
  const rows = useMemo(() => {
    // An event can bring a row from far below what is loaded. It waits there for its page.
    const floor = read?.hasMore ? read.rows.at(-1) : undefined;
    // The server's word holds for a row that has not changed since, as groups may still be loading.
    const listed = new Map(read?.rows.map((row) => [row.id, row.revision]));
    const ofListed = withoutCommitIds(query);
    const found = [...known.values()]
      .filter(
        (row) =>
          listed.get(row.id) === row.revision ||
          matchesReview(row, listed.has(row.id) ? ofListed : query, viewer),
      )
      .filter((row) => !floor || order(row, floor) <= 0);
    return withStacksTogether(found.sort(order));
  }, [known, read, query, viewer, order]);

  return { pages, rows, known, order };
}
