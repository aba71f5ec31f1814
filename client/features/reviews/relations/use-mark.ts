import { useThrottledRoom } from '../../../sync/rooms.ts';

const PAUSE_MS = 1000;

/** A depot's mark, or null until the room is joined, so that the first read misses nothing. */
export function useMark(kind: 'files' | 'overlaps', depot: string): string | null {
  return useThrottledRoom(kind, depot, PAUSE_MS).data?.mark ?? null;
}
