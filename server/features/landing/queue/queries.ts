import type { QueueEntry, QueueEntryView } from '../../../../models/contracts/landing/queue.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { inQueueOrder } from '../../../../models/rules/landing/queue.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { scheduleObstacle } from '../../../../models/rules/reviews/transitions.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { loadDepot } from '../../repositories/index.ts';
import { moverFor, presentRun } from '../../reviews/index.ts';
import { withoutInternals } from './store.ts';

export function presentEntry(ctx: Context, entry: QueueEntry, review: Review): QueueEntryView {
  const { depot: _depot, runs, outage, ...facts } = entry;
  const writes = can(ctx.actor, 'depot.write', review);
  return {
    ...facts,
    // The reason can name a mirror's upstream, which only writers may know.
    ...(outage && { outage: writes ? outage : "The depot's writers can see the reason." }),
    title: splitDescription(review.description).title,
    author: review.author,
    runs: runs.map((run) => presentRun(ctx, run)),
    canRemove: writes && !scheduleObstacle(review, moverFor(ctx)),
    canMoveToFront: writes && can(ctx.actor, 'queue.reorder'),
  };
}

/** The entries of the reviews that the actor may see. */
export async function listEntries(ctx: Context, name: string): Promise<QueueEntryView[]> {
  const { name: depot } = await loadDepot(ctx, name);
  const entries = await ctx.db.queueEntries.find({ depot, hasLeft: false });
  const reviews = await ctx.db.reviews.find({ id: { $in: entries.map(({ review }) => review) } });
  return entries.sort(inQueueOrder).flatMap((entry) => {
    const review = reviews.find(({ id }) => id === entry.review);
    const isVisible = review && can(ctx.actor, 'review.view', review);
    return isVisible ? presentEntry(ctx, withoutInternals(entry), review) : [];
  });
}
