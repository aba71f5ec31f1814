import type { Outcomes } from '../../../models/db/records.ts';
import type { Context } from '../../core/context.ts';
import { saveComment } from '../comments/index.ts';
import type { Closing } from '../depots/index.ts';

export function recordSuggestionsApplied(
  _ctx: Context,
  { comments, version }: Outcomes['suggestionsApplied'],
): Closing {
  return async (tx) => {
    // One that was deleted or edited meanwhile is not found: what it says now was not applied.
    for (const comment of await tx.db.comments.find({ $or: comments })) {
      await saveComment(tx, { ...comment, appliedIn: version }, 'applied');
    }
  };
}
