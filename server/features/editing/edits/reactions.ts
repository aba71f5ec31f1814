import type { EventData } from '../../../../models/contracts/events.ts';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { isHeldBy, withHolds } from '../../../../models/rules/people/privacy.ts';
import { branchesTouched } from '../../../../models/rules/people/projects.ts';
import { changeAccess } from '../../../access/directory.ts';
import type { Transaction } from '../../../core/context.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { filesOfEdit } from './privacy.ts';

async function holdEdits(
  tx: Transaction,
  { project, depot }: EventData<'project.held'>,
): Promise<void> {
  const touching = (await tx.db.edits.find({ depot })).filter(
    (edit) =>
      !isHeldBy(edit.holds ?? [], project.id) &&
      branchesTouched(tx.actor.directory, project, filesOfEdit(edit), edit.authors).length > 0,
  );
  for (const { id, authors, holds = [] } of touching) {
    const $set = {
      holds: withHolds(holds, [project.id], authors[0] ?? null),
      hasOwnChat: true as const,
    };
    await tx.db.edits.update({ id }, { $set });
  }
  if (touching.length > 0) await changeAccess(tx);
}

export const editReactions: Reactions = {
  'review.retargeted': ({ db }, { review, depot, from, to }) =>
    db.edits.updateAll({ depot, branch: from, review }, { $set: { branch: to } }),
  'project.held': holdEdits,
  async 'project.released'({ db }, { project: id, review }): Promise<void> {
    if (review !== null) return;
    await db.edits.updateAll(unindexed({ 'holds.id': id }), { $pull: { holds: { id } } });
  },
};
