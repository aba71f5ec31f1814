// Who presents which review. It is read from the rows of presence, so it ends with the window.

import type { EventData } from '../../../../models/contracts/events.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { wallsOf } from '../../../../models/rules/feeds/wall.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { usersByReview } from './rows.ts';

/** A presentation, with what decides who may hear of it. */
export type ScopedPresentation = EventData<'presentation.changed'>;

export function presentationOf(
  { actor: { directory } }: Context,
  { id, description, depot, projects, author, participants }: Review,
  presenters: string[],
): ScopedPresentation {
  return {
    presentation: { review: id, title: splitDescription(description).title, presenters },
    depot,
    projects,
    author,
    invited: [...directory.expand([author, ...participants.map((one) => one.id)])],
    walls: wallsOf([{ depot, projects, people: [author] }], directory),
  };
}

/** The presentations going on in reviews that the actor may see, oldest review first. */
export async function listPresentations(ctx: Context): Promise<ScopedPresentation[]> {
  const presenters = usersByReview(await ctx.db.presence.find({ presenting: true }));
  if (presenters.size === 0) return [];
  const reviews = await ctx.db.reviews.find({ id: { $in: [...presenters.keys()] } });
  return reviews
    .filter((review) => can(ctx.actor, 'review.view', review))
    .sort((a, b) => a.id - b.id)
    .map((review) => presentationOf(ctx, review, presenters.get(review.id) ?? []));
}
