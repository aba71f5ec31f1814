import type { Review } from '../../../models/contracts/reviews/reviews.ts';
import { holdsIn } from '../../../models/rules/teams/privacy.ts';
import type { Context } from '../../core/context.ts';

/** The projects that hold a review's parent, or any review lower in its stack. */
export async function holdersBeneath(
  { db }: Context,
  { parent, stack }: Review,
): Promise<string[]> {
  const places = [
    ...(parent ? [{ id: parent.id }] : []),
    ...(stack ? [{ 'stack.id': stack.id, 'stack.position': { $lt: stack.position } }] : []),
  ];
  const beneath = places.length > 0 ? await db.reviews.find({ $or: places }) : [];
  return beneath.flatMap(({ projects }) => holdsIn(projects).map(({ id }) => id));
}

/** The projects that hold the pending change which a version was made from. */
export async function holdersOfSource({ db }: Context, source: number | null): Promise<string[]> {
  const change = source === null ? null : await db.changes.findOne({ id: source });
  return (change?.holds ?? []).map(({ id }) => id);
}
