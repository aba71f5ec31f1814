import type { EventData } from '../../../../models/contracts/events.ts';
import { unindexed } from '../../../../models/db/unindexed.ts';
import { isHeldBy, withHolds } from '../../../../models/rules/people/privacy.ts';
import { branchesTouched } from '../../../../models/rules/people/projects.ts';
import { changeWork } from '../../../access/work-changes.ts';
import type { Transaction } from '../../../core/context.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { filesOfEdit } from './privacy.ts';
import { storeEdit } from './store.ts';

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
  if (touching.length > 0) await changeWork(tx, { kind: 'edits', reviews: [] });
}

async function followRetarget(
  tx: Transaction,
  { review, depot, from, to }: EventData<'review.retargeted'>,
): Promise<void> {
  for (const edit of await tx.db.edits.find({ depot, branch: from, review })) {
    await storeEdit(tx, { ...edit, branch: to });
  }
}

async function releaseEdits(
  tx: Transaction,
  { project: id, review }: EventData<'project.released'>,
): Promise<void> {
  if (review !== null) return;
  await tx.db.edits.updateAll(unindexed({ 'holds.id': id }), { $pull: { holds: { id } } });
  await changeWork(tx, { kind: 'edits', reviews: [] });
}

export const editReactions: Reactions = {
  'review.retargeted': followRetarget,
  'project.held': holdEdits,
  'project.released': releaseEdits,
};
