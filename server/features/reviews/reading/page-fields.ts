import type { User } from '../../../../models/contracts/people/users.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { basePath } from '../../../core/address.ts';
import type { Context } from '../../../core/context.ts';

interface PageFields {
  createDate: string;
  updateDate: string;
  /** The address of the author's picture, if they have one. */
  authorAvatar: string | null;
}

function isoDate(seconds: number): string {
  return new Date(seconds * 1000).toISOString();
}

export function avatarAddress({ app }: Context, user: User | undefined): string | null {
  if (!user?.avatar) return null;
  return `${basePath(app.settings)}/api/v11/users/${encodeURIComponent(user.id)}/avatar?v=${user.avatar}`;
}

/** Adds what Swarm's pages say of a review, and its API does not. */
export async function withPageFields<Shown extends Pick<Review, 'author' | 'created' | 'updated'>>(
  ctx: Context,
  reviews: readonly Shown[],
): Promise<(Shown & PageFields)[]> {
  const authors = await ctx.db.users.find({ id: { $in: reviews.map(({ author }) => author) } });
  return reviews.map((review) => {
    const author = authors.find(({ id }) => id === review.author);
    return {
      ...review,
      createDate: isoDate(review.created),
      updateDate: isoDate(review.updated),
      authorAvatar: avatarAddress(ctx, author),
    };
  });
}
