import type { DescriptionWithFiles } from '../../../../models/contracts/comments/descriptions.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { describe, transactOnReview } from '../../reviews/index.ts';
import { attachToDescription } from './commands.ts';

export function describeWithFiles(
  ctx: Context,
  id: number,
  { attachments: ids, ...edit }: DescriptionWithFiles,
): Promise<Review> {
  return transactOnReview(ctx, id, async (tx, current) => {
    authorize(tx.actor, 'review.describe', current);
    return describe(tx, current, edit, ids && (await attachToDescription(tx, current, ids)));
  });
}
