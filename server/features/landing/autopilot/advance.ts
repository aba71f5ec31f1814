import type { EventData } from '../../../../models/contracts/events.ts';
import type { ReviewCause } from '../../../../models/contracts/reviews/review-causes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { approvesItself, commitsItself } from '../../../../models/rules/landing/autopilot.ts';
import { actorFor } from '../../../access/authenticate.ts';
import { now } from '../../../core/clock.ts';
import { type Context, contextFor, type Transaction } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import type { Reactions } from '../../../core/reactions.ts';
import { enqueue, type TaskHandler } from '../../../queue/tasks.ts';
import {
  findReview,
  moveReview,
  saveReview,
  standardsFor,
  transactOnReview,
  updateReview,
} from '../../reviews/index.ts';

declare module '../../../../models/db/records.ts' {
  interface TaskPayloads {
    'review.advance': { review: number; step: 'approve' | 'commit' };
  }
}

/** A move is not among these, or sending a review back for another look would approve it again. */
const MAY_APPROVE: ReviewCause['kind'][] = [
  'voted',
  'reviewersEdited',
  'left',
  'madeOptional',
  'tested',
  'recounted',
  'readied',
  'rechecked',
];

async function planNextStep(
  tx: Transaction,
  { review, cause }: EventData<'review.updated'>,
): Promise<void> {
  const standards = standardsFor(tx);
  const approves = MAY_APPROVE.includes(cause.kind) && approvesItself(review, standards);
  if (!approves && !commitsItself(review, standards)) return;
  const step = approves ? 'approve' : 'commit';
  await enqueue(tx, 'review.advance', { review: review.id, step }, { actor: null });
}

export const autopilotReactions: Reactions = { 'review.updated': planNextStep };

function approve(ctx: Context, id: number): Promise<void> {
  return transactOnReview(ctx, id, async (tx, review) => {
    if (!approvesItself(review, standardsFor(tx))) return;
    await updateReview(tx, review, { ...review, state: 'approved' }, { kind: 'autoApproved' });
  });
}

/** Cancels a scheduled commit and stores the reason, unless the review is committed or has one. */
function callOff(ctx: Context, id: number, committer: string, error: string): Promise<void> {
  return transactOnReview(ctx, id, async (tx, review) => {
    if (!commitsItself(review, standardsFor(tx))) return;
    const commitStatus = { status: 'Failed', committer, start: now(), end: now(), error } as const;
    const failed = { ...review, commitStatus, commitWhenReady: null };
    await saveReview(tx, review, failed, { kind: 'commitFailed' });
  });
}

/** Commits with the current rights of whoever scheduled it. */
async function commit(ctx: Context, review: Review): Promise<void> {
  const { id, versions, commitWhenReady: user } = review;
  if (user === null || !commitsItself(review, standardsFor(ctx))) return;
  const committer = contextFor(ctx.app, await actorFor(ctx.app, user));
  try {
    await moveReview(committer, id, { transition: 'committed', version: versions.length });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await callOff(ctx, id, user, error.message);
  }
}

export const advanceReview: TaskHandler<'review.advance'> = {
  async run(ctx, { review: id, step }): Promise<void> {
    const review = await findReview(ctx, id);
    if (review) await (step === 'approve' ? approve(ctx, id) : commit(ctx, review));
  },
};
