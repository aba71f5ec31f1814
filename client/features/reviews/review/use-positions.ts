import { useMemo } from 'react';
import type { Comment, CommentContext } from '../../../../models/contracts/comments/comments.ts';
import { EVERYTHING } from '../../../../models/rules/reviews/review-page.ts';
import { useCall } from '../../../api/use-call.ts';
import { useSavedDrafts } from '../../../sync/saved-drafts.ts';
import type { Positions } from '../../comments/in-diff/placement.ts';

/**
 * Where threads and saved drafts that were begun on other versions stand in this one. Only the
 * server can tell. Null until it first has.
 */
export function usePositions(
  id: number,
  version: number,
  comments: readonly Comment[],
): Positions | null {
  const isForeign = ({ context }: { context: CommentContext }): boolean =>
    context.file !== undefined && !context.message && context.version !== version;

  const threads = comments.filter((comment) => isForeign(comment) && !comment.context.comment);
  const ofThreads = useCall(
    'GET /reviews/:id/comments',
    threads.length > 0 ? { params: { id }, query: { version, max: EVERYTHING } } : null,
    threads.map((one) => `${one.id} ${one.context.file}`).join(),
  );
  const drafts = useSavedDrafts(`reviews/${id}`).filter(isForeign);
  const ofDrafts = useCall(
    'GET /drafts/:kind/:id',
    drafts.length > 0 ? { params: { kind: 'reviews', id }, query: { version } } : null,
    drafts.map((one) => `${one.id} ${one.edits} ${one.context.file}`).join(),
  );

  const positions = useMemo(() => {
    const placed = [...(ofThreads.data?.comments ?? []), ...(ofDrafts.data?.drafts ?? [])];
    return new Map(
      placed.flatMap((one) => (one.position ? [[one.id, one.position] as const] : [])),
    );
  }, [ofThreads.data, ofDrafts.data]);
  return threads.length > 0 && !ofThreads.data && !ofThreads.failure ? null : positions;
}
