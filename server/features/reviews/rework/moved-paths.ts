import type { Outcomes } from '../../../../models/db/records.ts';
import { changeAccess } from '../../../access/directory.ts';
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
    // Open windows take new snapshots, and the new branch may have other projects.
    await changeAccess(tx);
  };
}
