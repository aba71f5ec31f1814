import type { EventData } from '../../../../models/contracts/events.ts';
import { isQueued } from '../../../../models/rules/reviews/reviews.ts';
import type { Transaction } from '../../../core/context.ts';
import type { Erasure } from '../../../core/erasure.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { announce, changeEntry, entryOf, planAdvance } from './store.ts';

async function followReview(
  tx: Transaction,
  { review, leftQueue }: EventData<'review.updated'>,
): Promise<void> {
  const entry = (leftQueue || isQueued(review)) && (await entryOf(tx, review.id));
  if (!entry) return;
  if (leftQueue) await changeEntry(tx, entry.id, { hasLeft: true });
  else await announce(tx, entry, review);
  await planAdvance(tx, entry);
}

export const queueReactions: Reactions = {
  'review.updated': followReview,

  async 'testrun.updated'(tx, { run }): Promise<void> {
    if (!run.candidate) return;
    const entry = await tx.db.queueEntries.findOne({ id: run.candidate.entry });
    if (entry) await planAdvance(tx, entry);
  },

  async 'branches.moved'(tx, { depot, branches }): Promise<void> {
    const queued = await tx.db.queueEntries.distinct('branch', {
      depot,
      branch: { $in: branches },
    });
    for (const branch of queued) await planAdvance(tx, { depot, branch });
  },
};

/** A queued review cannot be erased, so only an entry that has left can still hold its message. */
export function eraseRequests({ db }: Transaction, { review }: Erasure): Promise<void> {
  return db.queueEntries.updateAll({ review }, { $set: { 'request.message': '', runs: [] } });
}
