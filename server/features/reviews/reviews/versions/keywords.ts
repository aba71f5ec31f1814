// `#review` and `#review-N` in the description of a change that reaches a branch.

import type { Change } from '../../../../../models/contracts/repositories/changes.ts';
import type { Outcomes } from '../../../../../models/db/records.ts';
import { findKeyword } from '../../../../../models/rules/reviews/descriptions.ts';
import { actorFor } from '../../../../access/authenticate.ts';
import { can } from '../../../../access/policy.ts';
import { type Context, contextFor } from '../../../../core/context.ts';
import type { Reactions } from '../../../../core/reactions.ts';
import type { FinalStep } from '../../../../depot/outcomes.ts';
import { enqueue, type TaskHandler } from '../../../../queue/tasks.ts';
import {
  type DepotWrite,
  loadChange,
  type OpenDepot,
  ownerOf,
  unreviewedAmong,
  writeDepot,
} from '../../../repositories/index.ts';
import { findReview } from '../queries.ts';
import { isOnTarget, planAddition } from './add-change.ts';
import { planReview } from './plans.ts';

declare module '../../../../../models/db/records.ts' {
  interface Outcomes {
    keywordsDue: { commits: string[] };
  }
}

/** A robot that copies people's descriptions would otherwise join their reviews. */
export function honoursKeywords({ app, actor }: Context): boolean {
  return !app.settings.reviews.ignored_users.includes(actor.id ?? '');
}

export const keywordReactions: Reactions = {
  // A review needs the change's number and a write of its own, so it follows as a task.
  async 'changes.submitted'(tx, submitted): Promise<void> {
    if (!honoursKeywords(tx)) return;
    const changes = submitted.changes
      .filter(({ review, description }) => review === null && findKeyword(description, false))
      .map(({ id }) => id);
    if (changes.length > 0) await enqueue(tx, 'review.keywords', { changes });
  },
};

/**
 * Commits that were on another branch first are not in `changes.submitted` when they reach their
 * review's branch, so their keywords are queued here.
 */
export function recordKeywordsDue(
  _ctx: Context,
  { commits }: Outcomes['keywordsDue'],
  depot: string,
): FinalStep {
  return async (tx) => {
    const changes = await tx.db.changes.find(unreviewedAmong(depot, commits), { sort: { id: 1 } });
    if (changes.length === 0 || !honoursKeywords(tx)) return;
    await enqueue(tx, 'review.keywords', { changes: changes.map(({ id }) => id) });
  };
}

async function planKeyword(ctx: Context, open: OpenDepot, change: Change): Promise<DepotWrite[]> {
  const keyword = change.review === null ? findKeyword(change.description, false) : null;
  if (keyword?.kind === 'request') {
    return [await planReview(ctx, change, { origin: { source: change.id } })];
  }
  const review = keyword?.kind === 'update' ? await findReview(ctx, keyword.review) : null;
  if (review?.depot !== change.depot || !(await isOnTarget(open, review, change))) return [];
  return planAddition(ctx, open, review, { change, mode: 'replace' });
}

/** Nobody pushed a fetched commit, so its keyword acts with its author's rights. */
async function askerOf(ctx: Context, change: Change): Promise<Context | null> {
  if (ctx.actor.id !== null) return ctx;
  const author = contextFor(ctx.app, await actorFor(ctx.app, await ownerOf(ctx, change)));
  return can(author.actor, 'depot.write', change) && honoursKeywords(author) ? author : null;
}

export const followKeywords: TaskHandler<'review.keywords'> = {
  async run(pusher, { changes }): Promise<void> {
    for (const id of changes) {
      const change = await loadChange(pusher, id);
      const ctx = await askerOf(pusher, change);
      if (!ctx) continue;
      await writeDepot(ctx, change.depot, async (writer) =>
        writer.apply(await planKeyword(ctx, writer, await loadChange(ctx, id))),
      );
    }
  },
};
