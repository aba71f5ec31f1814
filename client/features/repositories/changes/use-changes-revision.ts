import { useRoom } from '../../../sync/rooms.ts';
import { useVisitState } from '../../../ui/hooks/use-visit.ts';
import { useIsScrolledToRead } from '../../../ui/lists/LiveList.tsx';

/**
 * A value that changes when a list of changes should be read again: after a commit, or after a
 * push for review. It waits while the list is being read, so that no row moves.
 */
export function useChangesRevision(): number | null {
  const activity = useRoom('stream', 'global').data?.activity ?? [];
  const newest = activity.find(({ type }) => type !== 'comment')?.id ?? null;
  const isReading = useIsScrolledToRead();
  const [shown, setShown] = useVisitState<number | null>('news', null);
  if (newest !== null && newest !== shown && !isReading) setShown(newest);
  return shown;
}
