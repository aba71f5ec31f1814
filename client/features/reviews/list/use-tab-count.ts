import { useThrottledValue } from '@mantine/hooks';
import { MAX_COUNT } from '../../../../models/rules/rooms.ts';
import { useCall } from '../../../api/use-call.ts';
import type { LiveRoom } from '../../../sync/rooms.ts';
import { isFiltered, type ListQuery } from './list-query.ts';

const RECOUNT_MS = 500;

interface TabCount {
  count: number | undefined;
  isCapped?: boolean;
}

/**
 * The room counts whole tabs. An event does not say whether its review matched a filter before,
 * so a filtered tab is counted again by the server.
 */
export function useTabCount(query: ListQuery, room: LiveRoom<'reviews'>): TabCount {
  const revision = useThrottledValue(room.data?.reviews, RECOUNT_MS);
  const input = isFiltered(query) ? { query: { ...query, max: 1, maxCount: MAX_COUNT } } : null;
  const { data } = useCall('GET /reviews', input, revision);
  if (!input) return { count: room.data?.counts[query.tab] };
  return { count: data?.totalCount, isCapped: data?.countCapped };
}
