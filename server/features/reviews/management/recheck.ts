// Brings open reviews up to date when the rules, people or projects behind their requirements change.

import { isDeepStrictEqual } from 'node:util';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { missingRuns } from '../../../../models/rules/automation/test-runs.ts';
import { commitsItself } from '../../../../models/rules/landing/autopilot.ts';
import { withRetained } from '../../../../models/rules/reviews/reviewers.ts';
import { withFreshDirectory } from '../../../access/directory.ts';
import { type Context, type Transaction, unrestricted } from '../../../core/context.ts';
import { NotFound } from '../../../core/errors.ts';
import type { Reactions } from '../../../core/reactions.ts';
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

/** Whether saving a review would pass a turn or add a reviewer. */
async function hasOutdatedPeople(ctx: Context, review: Review): Promise<boolean> {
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
    !isDeepStrictEqual(seats(participants), seats(review.participants))
  );
}

/** Whether saving a review would do that, or add a test run, or set off its commit. */
async function isOutdated(ctx: Context, review: Review): Promise<boolean> {
  return (
    lacksRun(ctx, review) ||
    commitsItself(review, standardsFor(ctx)) ||
    hasOutdatedPeople(ctx, review)
  );
}

function saveRechecked(tx: Transaction, review: Review): Promise<Review> {
  return saveReview(tx, review, withRetained(review, tx.actor.directory), CAUSE);
}

async function recheck(tx: Transaction, review: Review): Promise<void> {
  if (await isOutdated(tx, review)) await saveRechecked(tx, review);
}

/** One change can concern more reviews than a transaction should write, so a task follows it. */
async function planRecheck(tx: Transaction): Promise<void> {
  const hasOpenReviews = await tx.db.reviewCounts.findOne({ tab: 'opened', count: { $gt: 0 } });
  if (hasOpenReviews) await enqueueOnce(tx, 'turns.check', {});
}

export const recheckReactions: Reactions = {
  // Moderators and the members of required groups have turns, though they are not its reviewers.
  async 'review.added'(acting, data): Promise<void> {
    const tx = unrestricted(acting);
    const review = await loadReview(tx, data.review.id);
    if (await hasOutdatedPeople(tx, review)) await saveRechecked(tx, review);
  },
  'settings.updated': planRecheck,
  'settings.reloaded': planRecheck,
  async 'access.changed'(tx, { user, onlyWork }): Promise<void> {
    if (user === null && !onlyWork) await planRecheck(tx);
  },
};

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
