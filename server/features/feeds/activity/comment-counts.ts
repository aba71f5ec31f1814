import type { Topic } from '../../../../models/contracts/comments/comments.ts';
import type { ActivityView, CommentCount } from '../../../../models/contracts/feeds/activity.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Context } from '../../../core/context.ts';
import { tallyComments } from '../../comments/index.ts';

export function commentCountOf({ comments }: Review): CommentCount {
  return [comments.open, comments.archived];
}

/** Gives each item the number of comments that its topic has now. */
export async function withCommentCounts(
  ctx: Context,
  items: readonly ActivityView[],
): Promise<ActivityView[]> {
  const ids = items.flatMap(({ details }) => details.review ?? []);
  const reviews = await ctx.db.reviews.find({ id: { $in: [...new Set(ids)] } });
  const counts = new Map<string, CommentCount>(
    reviews.map((review) => [`reviews/${review.id}`, commentCountOf(review)]),
  );
  const others = items.map(({ topic }) => topic as Topic).filter((topic) => !counts.has(topic));
  for (const topic of await ctx.db.comments.distinct('topic', { topic: { $in: others } })) {
    counts.set(topic, await tallyComments(ctx, topic));
  }
  return items.map((item) => ({ ...item, comments: counts.get(item.topic) ?? [0, 0] }));
}
