import type { Outcomes } from '../../../models/db/records.ts';
import type { Context } from '../../core/context.ts';
import { saveComment } from '../comments/index.ts';
import type { Closing } from '../depots/index.ts';

export function recordSuggestionsApplied(
  _ctx: Context,
  { comments, version }: Outcomes['suggestionsApplied'],
): Closing {
  return async (tx) => {
    // One that was deleted meanwhile is not found, and needs no mark.
    for (const comment of await tx.db.comments.find({ id: { $in: comments } })) {
      await saveComment(tx, { ...comment, appliedIn: version }, 'applied');
    }
  };
}
