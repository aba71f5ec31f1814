// `#review` and `#review-N` in the description of a change that reaches a branch.
import type { Change } from '../../../models/contracts/changes.ts';
import type { DomainEvent } from '../../../models/contracts/events.ts';
import { findKeyword } from '../../../models/rules/descriptions.ts';
import type { Context, Transaction } from '../../core/context.ts';
import { enqueue, type TaskHandler } from '../../queue/tasks.ts';
import { loadChange } from '../changes/index.ts';
import { type DepotWrite, type OpenDepot, writeDepot } from '../depots/index.ts';
import { planAddition } from './add-change.ts';
import { planReview } from './plans.ts';
import { findReview } from './queries.ts';

/** A robot that copies people's descriptions would otherwise join their reviews. */
export function heedsKeywords({ app, actor }: Context): boolean {
  return !app.settings.reviews.ignored_users.includes(actor.id ?? '');
}

/** A review needs the change's number and a write of its own, so it follows as a task. */
export async function noticeKeywords(tx: Transaction, event: DomainEvent): Promise<void> {
  if (event.type !== 'changes.submitted' || !heedsKeywords(tx)) return;
  const changes = event.data.changes
    .filter(({ review, description }) => review === null && findKeyword(description, false))
    .map(({ id }) => id);
  if (changes.length > 0) await enqueue(tx, 'review.keywords', { changes });
}

async function planKeyword(ctx: Context, open: OpenDepot, change: Change): Promise<DepotWrite[]> {
  const keyword = change.review === null ? findKeyword(change.description, false) : null;
  if (keyword?.kind === 'request') {
    return [await planReview(ctx, change, { origin: { source: change.id } })];
  }
  const review = keyword?.kind === 'update' ? await findReview(ctx, keyword.review) : null;
  if (review?.depot !== change.depot) return [];
  return planAddition(ctx, open, review, { change, mode: 'replace' });
}

export const followKeywords: TaskHandler<'review.keywords'> = {
  async run(ctx, { changes }): Promise<void> {
    for (const id of changes) {
      const { depot } = await loadChange(ctx, id);
      await writeDepot(ctx, depot, async (writer) =>
        writer.apply(await planKeyword(ctx, writer, await loadChange(ctx, id))),
      );
    }
  },
};
