import { isReviewing } from '../../../../models/rules/feeds/wall-reviews.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { addWallItem } from './items.ts';
import { updatePairing } from './pairings.ts';
import { updateWallReview } from './reviews.ts';

export const wallProjection: Reactions = {
  'activity.added': (tx, { activity }) => addWallItem(tx, activity),
  'review.added': (tx, { review }) => updateWallReview(tx, review.id, false),
  'review.updated': (tx, { review, cause }) =>
    updateWallReview(tx, review.id, isReviewing(review, cause, tx.actor.id)),
  'edit.updated': (tx, { edit }) => updatePairing(tx, edit),
};
