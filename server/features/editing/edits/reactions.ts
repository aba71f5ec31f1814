import type { EventData } from '../../../../models/contracts/events.ts';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { withHolds } from '../../../../models/rules/people/privacy.ts';
import { branchesTouched } from '../../../../models/rules/people/projects.ts';
import type { Transaction } from '../../../core/context.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { filesOfEdit } from './privacy.ts';

async function holdEdits(
  tx: Transaction,
  { project, depot }: EventData<'project.held'>,
): Promise<void> {
  for (const edit of await tx.db.edits.find({ depot })) {
    const { authors } = edit;
    const touched = branchesTouched(tx.actor.directory, project, filesOfEdit(edit), authors);
    if (touched.length === 0) continue;
    const holds = withHolds(edit.holds ?? [], [project.id], authors[0] ?? null);
    await tx.db.edits.update({ id: edit.id }, { $set: { holds } });
  }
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
