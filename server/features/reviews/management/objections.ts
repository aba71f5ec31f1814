import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import {
  objectorsOf,
  withObjectionDismissed,
} from '../../../../models/rules/reviews/objections.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { invalidField } from '../../../core/errors.ts';
import { transactOnReview, updateReview } from '../reviews/index.ts';

export function dismissObjection(
  ctx: Context,
  id: number,
  { user, reason }: { user: string; reason: string },
): Promise<Review> {
  return transactOnReview(ctx, id, (tx, current) => {
    authorize(tx.actor, 'review.dismissObjection');
    if (!objectorsOf(current, tx.actor.directory).includes(user)) {
      throw invalidField(
        'user',
        `${user} has no objection to dismiss. If they are still required, remove them first.`,
      );
    }
    const cause = { kind: 'objectionDismissed', user, reason } as const;
    return updateReview(
      tx,
      current,
      withObjectionDismissed(current, user, tx.actor.directory),
      cause,
    );
  });
}
