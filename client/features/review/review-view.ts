// Reads a review as the API gives it, where an empty map is `[]`.
import type {
  CommitStatus,
  ReviewView,
  Transition,
  VoteView,
} from '../../../models/contracts/reviews.ts';
import { tabOf } from '../../../models/rules/reviews.ts';
import { call } from '../../api/call.ts';
import { applyToRoom } from '../../sync/rooms.ts';

export function voteIn({ participantsData }: ReviewView, user: string): VoteView | null {
  const data = participantsData[user];
  return data && 'vote' in data ? data.vote : null;
}

export function commitStatusOf({ commitStatus }: ReviewView): CommitStatus | null {
  return Array.isArray(commitStatus) ? null : commitStatus;
}

export function movesOf({ transitions }: ReviewView): Transition[] {
  return Object.keys(transitions) as Transition[];
}

/** Whether someone who has seen one version has seen all there is. A commit adds nothing to see. */
export function isUpToDate({ versions }: ReviewView, seen: number): boolean {
  return versions.slice(seen).every(({ pending }) => !pending);
}

/** After a write of one's own: its event may still be on its way, or the socket may be down. */
export async function refreshReview(id: number): Promise<void> {
  const reply = await call('GET /reviews/:id', { params: { id } }).catch(() => null);
  for (const review of reply?.reviews ?? []) {
    applyToRoom(`review:${id}`, {
      type: 'review.updated',
      data: { review, previousTab: tabOf(review) },
    });
  }
}
