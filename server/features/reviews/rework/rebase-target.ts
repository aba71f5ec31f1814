import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';

/** The commit that a review should stand on: its parent's while that is open, or else `head`. */
export async function rebaseTarget(
  ctx: Context,
  { parent }: Review,
  head: string,
): Promise<string> {
  const below = parent?.status === 'open' && (await ctx.db.reviews.findOne({ id: parent.id }));
  return below ? headVersion(below).commit : head;
}
