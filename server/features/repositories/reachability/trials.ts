import type { TrialRun } from '../../../../models/contracts/automation/trials.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';

/** The runs on unsaved text whose review and edit are not hidden from the caller. */
export async function visibleTrials(
  { db, actor }: Context,
  depot: string,
  hiddenReviews: readonly number[],
): Promise<TrialRun[]> {
  const runs = await db.trialRuns.find({ depot, review: { $nin: hiddenReviews } });
  if (runs.length === 0) return [];
  const edits = await db.edits.find({ id: { $in: runs.map(({ edit }) => edit) } });
  const seen = edits.filter(({ holds = [] }) =>
    can(actor, 'review.view', { depot, projects: holds }),
  );
  return runs.filter(({ edit }) => seen.some(({ id }) => id === edit));
}
