import type { Outcomes } from '../../../../models/db/records.ts';
import { changeWork } from '../../../access/work-changes.ts';
import type { Context } from '../../../core/context.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';

declare module '../../../../models/db/records.ts' {
  interface Outcomes {
    pathsMoved: { review: number; from: string; to: string };
  }
}

export function recordPathsMoved(
  _ctx: Context,
  moved: Outcomes['pathsMoved'],
  depot: string,
): FinalStep {
  return async (tx) => {
    await tx.record({ type: 'review.retargeted', data: { ...moved, depot } });
    // Its comments, drafts and read marks have new paths, and no events of their own.
    await changeWork(tx, { kind: 'retarget', reviews: [moved.review] });
  };
}
