// Reads a review as the API gives it, where an empty map is `[]`.

import type {
  CommitStatus,
  ParticipantData,
  ReviewSummary,
  ReviewView,
  Transition,
  VoteView,
} from '../../models/contracts/reviews/reviews.ts';
import { tabOf } from '../../models/rules/reviews/reviews.ts';
import { reportFailure } from '../api/notices.ts';
import { readAfterWrite } from '../api/queries.ts';
import { applyToRoom } from './rooms.ts';

export function dataIn({ participantsData }: ReviewSummary, id: string): ParticipantData {
  const data = Object.hasOwn(participantsData, id) ? participantsData[id] : undefined;
  return !data || Array.isArray(data) ? {} : data;
}

export function voteIn(review: ReviewSummary, user: string): VoteView | null {
  return dataIn(review, user).vote ?? null;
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
  const reply = await readAfterWrite('GET /reviews/:id', { params: { id } }).catch(() => null);
  if (reply) adoptReviews(reply);
}

/** The same, for a write whose reply holds the review. */
export function adoptReviews({ reviews }: { reviews: ReviewView[] }): void {
  for (const review of reviews) {
    applyToRoom(`review:${review.id}`, {
      type: 'review.updated',
      data: { review, previousTab: tabOf(review) },
    });
  }
}

/** Shows the outcome of a write that has no form of its own. */
export function act(request: Promise<{ reviews: ReviewView[] }>): void {
  request.then(adoptReviews, reportFailure);
}
