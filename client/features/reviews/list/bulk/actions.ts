// A bulk action is the ordinary call, made once for each review, so the same rules judge it.

import type { ReviewSummary } from '../../../../../models/contracts/reviews/reviews.ts';
import { hasLabel } from '../../../../../models/rules/reviews/labels.ts';
import { call } from '../../../../api/call.ts';

/** Approving is left out: it says that someone has read the review. */
export const BULK_MOVES = ['needsReview', 'needsRevision', 'rejected', 'archived'] as const;

export type BulkAction =
  'addLabels' | 'removeLabels' | 'addReviewers' | (typeof BULK_MOVES)[number];

/** What the dialog asks for. Each action reads one field. */
export interface BulkInput {
  labels: string[];
  reviewers: string[];
  text: string;
}

export async function applyAction(
  action: BulkAction,
  review: ReviewSummary,
  { labels, reviewers, text }: BulkInput,
): Promise<unknown> {
  const params = { id: review.id };
  switch (action) {
    // Only the difference from `previous` is applied, so labels that others set meanwhile stay.
    case 'addLabels': {
      const previous = review.labels.filter((label) => !hasLabel(labels, label));
      const body = { labels: [...review.labels, ...labels], previous };
      return call('PUT /reviews/:id/labels', { params, body });
    }
    case 'removeLabels':
      return call('PUT /reviews/:id/labels', { params, body: { labels: [], previous: labels } });
    case 'addReviewers': {
      // Asking again would make a required reviewer optional.
      const added = reviewers.filter((id) => !review.participants.includes(id));
      const body = { participants: added.map((id) => ({ id, required: false })) };
      return added.length > 0 && call('POST /reviews/:id/participants', { params, body });
    }
    default: {
      const body = { transition: action, text };
      return review.state !== action && call('POST /reviews/:id/transitions', { params, body });
    }
  }
}
