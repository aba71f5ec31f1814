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

export function transitionsOf({ transitions }: ReviewView): Transition[] {
  return Object.keys(transitions) as Transition[];
}

/** Whether no pending version follows the one seen. The committed version adds no changes. */
export function isUpToDate({ versions }: ReviewView, seen: number): boolean {
  return versions.slice(seen).every(({ pending }) => !pending);
}

/** Shows the user's own write at once, since its event may be late or the socket down. */
export async function refreshReview(id: number): Promise<void> {
  const reply = await readAfterWrite('GET /reviews/:id', { params: { id } }).catch(() => null);
  if (reply) applyReviews(reply);
}

/** The same, for a write whose reply holds the review. */
export function applyReviews({ reviews }: { reviews: ReviewView[] }): void {
  for (const review of reviews) {
    applyToRoom(`review:${review.id}`, {
      type: 'review.updated',
      data: { review, previousTab: tabOf(review) },
    });
  }
}

/** Shows the outcome of a write that has no form of its own. */
export function act(request: Promise<{ reviews: ReviewView[] }>): void {
  request.then(applyReviews, reportFailure);
}
