import { isReviewing } from '../../../../models/rules/feeds/wall-reviews.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { followLanded, followMoves, planBranch } from './branches.ts';
import { addWallItem } from './items.ts';
import { forgetLayout } from './layouts.ts';
import { updatePairing } from './pairings.ts';
import { updateWallReview } from './reviews.ts';

export const wallProjection: Reactions = {
  'activity.added': (tx, { activity }) => addWallItem(tx, activity),
  'review.imported': (tx, { review }) => updateWallReview(tx, review.id, false),
  async 'review.added'(tx, { review }): Promise<void> {
    await updateWallReview(tx, review.id, false);
    // It may be a review of the newest commit.
    if (!review.pending) await planBranch(tx, review.depot);
  },
  async 'review.updated'(tx, { review, cause }): Promise<void> {
    // As in the insights, only a person's response counts.
    const isAgent = tx.actor.directory.serviceAccounts.has(tx.actor.id ?? '');
    await updateWallReview(tx, review.id, !isAgent && isReviewing(review, cause, tx.actor.id));
    if (cause.kind === 'committed') await followMoves(tx, review.depot, [review.branch]);
    if (review.versions.some(({ pending }) => !pending)) await followLanded(tx, review);
  },
  'queueEntry.updated': (tx, { review }) => updateWallReview(tx, review.id, false),
  'queueEntry.removed': (tx, { review }) => updateWallReview(tx, review.id, false),
  'branches.moved': (tx, { depot, branches }) => followMoves(tx, depot, branches),
  'depot.updated': (tx, { depot }) => planBranch(tx, depot.name),
  'depot.removed': (tx, { depot }) => planBranch(tx, depot.name),
  'group.removed': (tx, { group }) => forgetLayout(tx, `group-${group.id}`),
  'edit.updated': (tx, { edit }) => updatePairing(tx, edit),
};
