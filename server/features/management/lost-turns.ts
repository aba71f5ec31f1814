// Ends the turns of those who can no longer see their reviews.
import type { DomainEvent } from '../../../models/contracts/events.ts';
import { shutOutAmong, visibleTo } from '../../access/visibility.ts';
import type { Transaction } from '../../core/context.ts';
import { NotFound } from '../../core/errors.ts';
import { enqueue, type TaskHandler } from '../../queue/tasks.ts';
import { saveReview, transactOnReview } from '../reviews/index.ts';

declare module '../../../models/db/records.ts' {
  interface TaskPayloads {
    'turns.check': Record<string, never>;
  }
}

/** Any text is at least the empty one. Unlike `$exists`, this is a range of the index. */
const HAS_TURNS = { 'turns.user': { $gte: '' } };

/** One change of access can concern more reviews than a transaction should write. */
export async function noticeLostAccess(tx: Transaction, event: DomainEvent): Promise<void> {
  if (event.type === 'access.changed' && (await tx.db.reviews.findOne(HAS_TURNS))) {
    await enqueue(tx, 'turns.check', {}, { actor: null });
  }
}

export const endLostTurns: TaskHandler<'turns.check'> = {
  async run(ctx): Promise<void> {
    const toAll = visibleTo({ ...ctx.actor, role: 'visitor' });
    for (const review of await ctx.db.reviews.find({ ...HAS_TURNS, $nor: [toAll] })) {
      const called = review.turns.map(({ user }) => user);
      if ((await shutOutAmong(ctx, review, called)).length === 0) continue;
      // Saving leaves them out.
      await transactOnReview(ctx, review.id, (tx, current) =>
        saveReview(tx, current, current, { kind: 'turnChanged' }),
      ).catch((error: unknown) => {
        if (!(error instanceof NotFound)) throw error;
      });
    }
  },
};
