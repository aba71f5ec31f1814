import { useThrottledValue } from '@mantine/hooks';
import { useState } from 'react';
import { MAX_COUNT } from '../../../../models/rules/rooms.ts';
import { useCall } from '../../../api/use-call.ts';
import type { LiveRoom } from '../../../sync/rooms.ts';
import { isFiltered, type ListQuery } from './list-query.ts';

const RECOUNT_MS = 500;

interface TabCount {
  count: number | undefined;
  isCapped?: boolean;
}

/** How many times a value has changed. */
function useChangeCount(value: unknown): number {
  const [seen, setSeen] = useState({ value, count: 0 });
  if (seen.value !== value) setSeen({ value, count: seen.count + 1 });
  return seen.count;
}

/**
 * The room counts whole tabs. An event does not say whether its review matched a filter before,
 * so a filtered tab is counted again by the server.
 */
export function useTabCount(query: ListQuery, room: LiveRoom<'reviews'>): TabCount {
  const freshness = useThrottledValue(useChangeCount(room.data), RECOUNT_MS);
  const input = isFiltered(query) ? { query: { ...query, max: 1, maxCount: MAX_COUNT } } : null;
  const { data } = useCall('GET /reviews', input, freshness);
  if (!input) return { count: room.data?.counts[query.tab] };
  return { count: data?.totalCount, isCapped: data?.countCapped };
}
