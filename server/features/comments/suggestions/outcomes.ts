import type { Outcomes } from '../../../../models/db/records.ts';
import { withTaskState } from '../../../../models/rules/comments/comments.ts';
import type { Context } from '../../../core/context.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import { saveComment } from '../comments/index.ts';

export function recordSuggestionsApplied(
  _ctx: Context,
  { comments, version }: Outcomes['suggestionsApplied'],
): FinalStep {
  return async (tx) => {
    // One that was deleted or edited meanwhile is not found: what it says now was not applied.
    for (const comment of await tx.db.comments.find({ $or: comments })) {
      const applied = await saveComment(tx, { ...comment, appliedIn: version }, 'applied');
      // Doing just what a task asks for addresses it. Verifying is still up to its reviewer.
      if (applied.taskState === 'open') {
        await saveComment(tx, withTaskState(applied, 'addressed'), 'addressed');
      }
    }
  };
}
