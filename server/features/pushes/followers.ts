import type { BranchHead } from '../../../models/db/records.ts';
import { publicUrl } from '../../core/address.ts';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import type { DepotWriter } from '../depots/index.ts';
import { findFollowers, planFollowing } from '../reviews/index.ts';

/**
 * Gives a new version to each review that follows a pushed branch, and returns lines for the
 * pusher. It runs after the push, which may also have moved a review's target or landed it.
 */
export async function updateFollowers(
  ctx: Context,
  writer: DepotWriter,
  heads: readonly BranchHead[],
): Promise<string[]> {
  if (heads.length === 0) return [];
  const messages: string[] = [];
  for (const [review, head] of await findFollowers(ctx, writer.info.name, heads)) {
    const page = `  ${publicUrl(ctx.app.settings)}/reviews/${review.id}`;
    try {
      const writes = await planFollowing(ctx, writer, review, head);
      if (writes.length === 0) continue;
      await writer.apply(writes);
      messages.push('', `Version ${review.versions.length + 1} of review ${review.id}`, page, '');
    } catch (error) {
      // The branch has moved, so the push stands whatever becomes of the review.
      if (!(error instanceof Refusal)) throw error;
      messages.push('', `Review ${review.id} got no new version. ${error.message}`, page, '');
    }
  }
  return messages;
}
