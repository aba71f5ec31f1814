import { useEffect, useMemo, useState } from 'react';
import type { ReviewSummary } from '../../../../models/contracts/reviews/reviews.ts';
import { matchesReview, REVIEW_ORDERS } from '../../../../models/rules/reviews/review-filter.ts';
import { useAccessChanges } from '../../../api/access.ts';
import { call } from '../../../api/call.ts';
import { useVisitState } from '../../../ui/hooks/use-visit.ts';
import { isScrolledToRead, onScroll } from '../../../ui/lists/LiveList.tsx';
import { type Pages, usePages } from '../../../ui/lists/use-pages.ts';
import type { ListQuery } from './list-query.ts';
import { extendHeld, newestCopies, withStacksTogether } from './order.ts';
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
  shown: ReviewSummary[];
  /** How many rows would move the others if they were shown now. */
  waiting: number;
  /** It no longer matches, and stays only while the list is being read. */
  hasLeft(review: ReviewSummary): boolean;
}

/** A held row stays in the group that it is shown in, since a stack's heading takes room. */
function inPlace({ stack }: ReviewSummary, newest: ReviewSummary): ReviewSummary {
  return newest.stack?.id === stack?.id ? newest : { ...newest, stack };
}

/** The pages of a filtered list, kept current by the events of the `reviews` room. */
export function useReviewRows(query: ListQuery, { snapshot, live }: ReviewsRoom): ReviewRows {
  const viewer = useViewer();
  const order = REVIEW_ORDERS[query.resultOrder];
  const pages = usePages({
    key: ['reviews', query],
    fetchPage: async (last: ReviewSummary | undefined, max: number) => {
      const start = { after: last?.id, afterSorted: last?.updated };
      return (await call('GET /reviews', { query: { ...query, ...start, max, maxCount: 0 } }))
        .reviews;
    },
    revision: snapshot,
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
    const listed = new Map(read?.rows.map(({ id, revision }) => [id, revision]));
    const found = [...known.values()]
      .filter((row) => listed.get(row.id) === row.revision || matchesReview(row, query, viewer))
      .filter((row) => !floor || order(row, floor) <= 0);
    return withStacksTogether(found.sort(order));
  }, [known, read, query, viewer, order]);

  const [isReading, setReading] = useVisitState('isReading', false);
  useEffect(() => onScroll(() => setReading(isScrolledToRead())), [setReading]);

  const [held, setHeld] = useVisitState<readonly ReviewSummary[]>('held', rows);
  // A row that no longer matches keeps its place, but not one that the viewer may have lost.
  const changes = useAccessChanges();
  const [changesAtFirst] = useState(changes);
  const hasLost = changes !== changesAtFirst && held.some(({ id }) => !known.has(id));
  const kept = hasLost ? held.filter(({ id }) => known.has(id)) : held;
  const placed = isReading ? extendHeld(kept, rows, order) : rows;
  if (placed !== held) setHeld(placed);

  const matching = new Set(rows.map(({ id }) => id));
  return {
    pages,
    shown: placed.map((row) => inPlace(row, known.get(row.id) ?? row)),
    waiting: rows.length - placed.filter(({ id }) => matching.has(id)).length,
    hasLeft: ({ id }) => !matching.has(id),
  };
}
