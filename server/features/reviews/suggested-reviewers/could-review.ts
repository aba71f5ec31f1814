import type { User } from '../../../../models/contracts/people/users.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { isAway } from '../../people/index.ts';

export function couldReview(
  { actor: { directory } }: Context,
  user: User,
  review: Review,
): boolean {
  const actor = { id: user.id, role: user.role, directory };
  return (
    user.id !== review.author &&
    !user.service &&
    !user.disabled &&
    !isAway(user) &&
    can(actor, 'review.view', review) &&
    can(actor, 'review.vote', review)
  );
}
