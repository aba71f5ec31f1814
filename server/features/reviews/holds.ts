import type { Review } from '../../../models/contracts/reviews/reviews.ts';
import { headVersion } from '../../../models/rules/reviews/reviews.ts';
import { holdsIn } from '../../../models/rules/teams/privacy.ts';
import type { Context } from '../../core/context.ts';

/** The projects that hold a review's parent, or a lower review of its author's in its stack. */
export async function holdersBeneath(
  { db }: Context,
  { parent, stack, author }: Review,
): Promise<string[]> {
  const places = [
    ...(parent ? [{ id: parent.id }] : []),
    ...(stack ? [{ 'stack.id': stack.id, 'stack.position': { $lt: stack.position }, author }] : []),
  ];
  const beneath = places.length > 0 ? await db.reviews.find({ $or: places }) : [];
  return beneath.flatMap(({ projects }) => holdsIn(projects).map(({ id }) => id));
}

/**
 * The projects that hold the pending change which the head version was made from. Whoever puts a
 * change of their own into someone else's review gives it away, and cannot hide that review so.
 */
export async function holdersOfSource({ db }: Context, review: Review): Promise<string[]> {
  const { source, user } = headVersion(review);
  const change = source === null ? null : await db.changes.findOne({ id: source });
  const isGivenAway = change?.shelvedBy === user && user !== review.author;
  return isGivenAway ? [] : (change?.holds ?? []).map(({ id }) => id);
}
