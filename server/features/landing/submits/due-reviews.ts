// The reviews that a workflow creates for commits that came without one.

import type { Outcomes } from '../../../../models/db/records.ts';
import { type Context, unrestricted } from '../../../core/context.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import { enqueue, type TaskHandler } from '../../../queue/tasks.ts';
import { findSubmitted, writeDepot } from '../../repositories/index.ts';
import { planReview } from '../../reviews/index.ts';

declare module '../../../../models/db/records.ts' {
  interface Outcomes {
    reviewsDue: { branch: string; commits: string[] };
  }
  interface TaskPayloads {
    'review.submitted': { depot: string; branch: string; commits: string[] };
  }
}

/** A review needs the change's number and a write of its own, so it follows as a task. */
export function recordReviewsDue(
  _ctx: Context,
  due: Outcomes['reviewsDue'],
  depot: string,
): FinalStep {
  return async (tx) => {
    await enqueue(tx, 'review.submitted', { ...due, depot });
  };
}

export const reviewSubmitted: TaskHandler<'review.submitted'> = {
  async run(submitter, { depot, branch, commits }): Promise<void> {
    const ctx = unrestricted(submitter);
    for (const commit of commits) {
      await writeDepot(ctx, depot, async (writer) => {
        const change = await findSubmitted(ctx, depot, commit);
        if (!change) throw new Error(`The commit ${commit} has no change number yet.`);
        if (change.review !== null) return;
        const origin = { source: change.id };
        await writer.apply([await planReview(ctx, { ...change, branch }, { origin })]);
      });
    }
  },
};
