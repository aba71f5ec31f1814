import { useThrottledValue } from '@mantine/hooks';
import { useMemo } from 'react';
import { matchesReview } from '../../../../models/rules/reviews/review-filter.ts';
import { MAX_COUNT } from '../../../../models/rules/rooms.ts';
import { useCall } from '../../../api/use-call.ts';
import { useRoom } from '../../../sync/rooms.ts';
import { isFiltered, type ListQuery } from './list-query.ts';
import { useCommitSearchRevision } from './use-commit-search.ts';
import { useViewer } from './use-list-scope.ts';

const RECOUNT_MS = 500;

interface ListCount {
  count: number | undefined;
  isCapped?: boolean;
}

/**
 * The room counts whole tabs, and the server counts a filtered list. That count can change only
 * when the room first tells of a review, or when one that it holds starts or stops matching.
 */
export function useListCount(query: ListQuery): ListCount {
  const { data: room, snapshot } = useRoom('reviews');
  const viewer = useViewer();
  const matches = room?.reviews.map((review) => Number(matchesReview(review, query, viewer)));
  const signature = `${matches?.join('')} ${useCommitSearchRevision(query, room?.reviews)}`;
  const change = useMemo(() => ({ snapshot, signature }), [snapshot, signature]);
  const revision = useThrottledValue(change, RECOUNT_MS);
  const input = isFiltered(query) ? { query: { ...query, max: 1, maxCount: MAX_COUNT } } : null;
  const { data } = useCall('GET /reviews', input, revision);
  if (!input) return { count: room?.counts[query.tab] };
  return { count: data?.totalCount, isCapped: data?.countCapped };
}
