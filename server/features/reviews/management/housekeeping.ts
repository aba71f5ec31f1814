import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { authorize } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, Refusal } from '../../../core/errors.ts';
import { cleanUp, moveReview, transactOnReview } from '../reviews/index.ts';
import { openReviews } from './open-reviews.ts';

export interface Inactivity {
  notUpdatedSince: string;
  /** Becomes a comment on each. */
  description: string;
  max?: number;
}

export interface Archived {
  archived: Review[];
  failed: { review: number; error: string }[];
}

/** Archives the open reviews that nobody has touched, each by itself and as far as the actor may. */
export async function archiveInactive(ctx: Context, input: Inactivity): Promise<Archived> {
  // A request's key covers one transaction, and a repeat finds only what is left anyway.
  const each = { ...ctx, requestKey: null };
  const move = { transition: 'archived', text: input.description } as const;
  const result: Archived = { archived: [], failed: [] };
  for await (const { id } of openReviews(ctx, { notUpdatedSince: input.notUpdatedSince })) {
    if (result.archived.length === input.max) break;
    try {
      result.archived.push(await moveReview(each, id, move));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      result.failed.push({ review: id, error: error.message });
    }
  }
  return result;
}

/** Takes a finished review's changes off the list of pending ones, and returns their numbers. */
export function cleanUpReview(ctx: Context, id: number): Promise<number[]> {
  return transactOnReview(ctx, id, async (tx, review) => {
    authorize(tx.actor, 'review.cleanUp');
    if (review.state !== 'approved' && review.state !== 'archived') {
      throw new Conflict(`Review ${id} is neither approved nor archived.`);
    }
    await cleanUp(tx, review);
    const pending = review.versions.filter((version) => version.pending);
    return [...new Set(pending.flatMap(({ source, change }) => [source ?? change, change]))];
  });
}
