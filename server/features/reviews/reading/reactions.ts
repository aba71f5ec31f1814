import { onNewBranch } from '../../../../models/rules/repositories/depot-path.ts';
import type { Reactions } from '../../../core/reactions.ts';

export const readMarkReactions: Reactions = {
  async 'review.retargeted'({ db }, retarget): Promise<void> {
    const { review } = retarget;
    for (const depotFile of await db.readMarks.distinct('depotFile', { review })) {
      const $set = { depotFile: onNewBranch(depotFile, retarget) };
      await db.readMarks.updateAll({ review, depotFile }, { $set });
    }
  },
};
