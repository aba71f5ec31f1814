// Brings open reviews up to date when the rules, people or projects behind their requirements change.
import { isDeepStrictEqual } from 'node:util';
import type { DomainEvent } from '../../../../models/contracts/events.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { commitsItself } from '../../../../models/rules/automation/autopilot.ts';
import { missingRuns } from '../../../../models/rules/automation/test-runs.ts';
import { withRetained } from '../../../../models/rules/reviews/reviewers.ts';
import { withFreshDirectory } from '../../../access/directory.ts';
import { type Context, type Transaction, unrestricted } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import { enqueueOnce, type TaskHandler } from '../../../queue/tasks.ts';
import {
  loadReview,
  saveReview,
  standardsFor,
  transactOnReview,
  withTurns,
} from '../reviews/index.ts';
import { openReviews } from './open-reviews.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'turns.check': Record<string, never>;
  }
}

const CAUSE = { kind: 'rechecked' } as const;

function lacksRun({ actor }: Context, review: Review): boolean {
  return missingRuns(review, actor.directory).some(({ blocks }) => blocks);
}

/** Whether saving a review would pass a turn, add a reviewer or a run, or set off its commit. */
async function isOutdated(ctx: Context, review: Review): Promise<boolean> {
  const { directory } = ctx.actor;
  const { turns, participants } = await withTurns(
    ctx,
    review,
    withRetained(review, directory),
    CAUSE,
  );
  const seats = (all: Review['participants']): string[] =>
    all.map(({ id, required }) => `${id} ${required}`).sort();
  return (
    !isDeepStrictEqual(turns, review.turns) ||
    !isDeepStrictEqual(seats(participants), seats(review.participants)) ||
    lacksRun(ctx, review) ||
    commitsItself(review, standardsFor(ctx))
  );
}

async function recheck(tx: Transaction, review: Review): Promise<void> {
  if (await isOutdated(tx, review))
    await saveReview(tx, review, withRetained(review, tx.actor.directory), CAUSE);
}

/** One change can concern more reviews than a transaction should write, so a task follows it. */
export async function noticeRuleChanges(
  tx: Transaction,
  { type, data }: DomainEvent,
): Promise<void> {
  if (type === 'review.added') {
    // Moderators and the members of required groups have turns, though they are not its reviewers.
    const system = unrestricted(tx);
    await recheck(system, await loadReview(system, data.review.id));
  }
  const isChange =
    type.startsWith('settings.') || (type === 'access.changed' && data.user === null);
  if (isChange && (await tx.db.reviewCounts.findOne({ tab: 'opened', count: { $gt: 0 } })))
    await enqueueOnce(tx, 'turns.check', {});
}

export const recheckReviews: TaskHandler<'turns.check'> = {
  async run(ctx): Promise<void> {
    for await (const review of openReviews(ctx)) {
      if (!(await isOutdated(ctx, review))) continue;
      await transactOnReview(ctx, review.id, async (tx, current) =>
        recheck(await withFreshDirectory(tx), current),
      ).catch((error: unknown) => {
        if (!(error instanceof NotFound)) throw error;
      });
    }
  },
};
