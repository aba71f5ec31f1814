import type { Transaction } from '../../../core/context.ts';
import type { Erasure } from '../../../core/erasure.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { discardHeld } from '../attachments/index.ts';
import { contextMoves } from '../comments/index.ts';

export const draftReactions: Reactions = {
  async 'review.retargeted'({ db }, retarget): Promise<void> {
    const drafts = await db.drafts.find({ topic: `reviews/${retarget.review}` });
    for (const { filter, $set } of contextMoves(drafts, retarget)) {
      await db.drafts.updateAll(filter, { $set });
    }
  },
};

export async function eraseDrafts(tx: Transaction, { topics }: Erasure): Promise<void> {
  const topic = { $in: topics };
  const attachments = (await tx.db.drafts.find({ topic })).flatMap((draft) => draft.attachments);
  await discardHeld(tx, attachments);
  await tx.db.drafts.delete({ topic });
}
