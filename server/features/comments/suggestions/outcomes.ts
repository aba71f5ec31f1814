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
    // A comment that was deleted or edited meanwhile is skipped: its current text was not applied.
    for (const comment of await tx.db.comments.find({ $or: comments })) {
      const applied = await saveComment(tx, { ...comment, appliedIn: version }, 'applied');
      // Applying a task's suggestion addresses the task. Its reviewer still verifies it.
      if (applied.taskState === 'open') {
        await saveComment(tx, withTaskState(applied, 'addressed'), 'addressed');
      }
    }
  };
}
