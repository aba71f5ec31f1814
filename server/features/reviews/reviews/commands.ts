import type {
  NewReview,
  TransitionInput,
  VoteInput,
} from '../../../../models/contracts/reviews/review-calls.ts';
import type {
  Review,
  ReviewState,
  Transition,
} from '../../../../models/contracts/reviews/reviews.ts';
import { moveAfterVote } from '../../../../models/rules/landing/reviewer-verdicts.ts';
import { withAcceptance } from '../../../../models/rules/reviews/acceptance.ts';
import { withCastVote } from '../../../../models/rules/reviews/objections.ts';
import { isQueued } from '../../../../models/rules/reviews/reviews.ts';
import { afterMove } from '../../../../models/rules/reviews/transitions.ts';
import { authorize, can, signedIn } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import { type Context, type Transaction, unrestricted } from '../../../core/context.ts';
import { Conflict, invalidField } from '../../../core/errors.ts';
import { checkTextSize } from '../../../core/parse.ts';
import { resolveReviewers } from '../../people/index.ts';
import { loadChange, writeDepot } from '../../repositories/index.ts';
import { loadReview } from './queries.ts';
import { checkMove, moverFor } from './standards.ts';
import { startCommit } from './start-commit.ts';
import { saveReview, transactOnReview, updateReview } from './store.ts';
import { checkUnreviewed } from './versions/add-change.ts';
import { planReview } from './versions/plans.ts';

/** Starts a review of a change that is already shelved or submitted. */
export async function requestReview(ctx: Context, input: NewReview): Promise<Review> {
  checkTextSize('description', input.description, ctx.app.settings.limits.text_bytes);
  const { depot } = await loadChange(ctx, input.change);
  authorize(ctx.actor, 'review.request', { depot });
  const required = (input.requiredReviewers ?? []).map((id) => ({ id, required: true }));
  const reviewers = await resolveReviewers(ctx, 'reviewers', [
    ...(input.reviewers ?? []),
    ...required,
    ...(input.reviewerGroups ?? []),
  ]);

  const id = await writeDepot(ctx, depot, async (writer) => {
    const change = await loadChange(ctx, input.change);
    await checkUnreviewed(ctx, 'change', change);
    const plan = await planReview(ctx, change, {
      ...input,
      reviewers,
      origin: { source: change.id },
    });
    await writer.apply([plan], plan.review);
    return plan.review;
  });
  // It may have gone to a private project that its own requester is not in.
  return loadReview(unrestricted(ctx), id);
}

/** Votes as a part of a larger command. */
export async function storeVote(
  tx: Transaction,
  id: number,
  { vote, version }: VoteInput,
): Promise<Review> {
  const current = await loadReview(tx, id);
  authorize(tx.actor, 'review.vote', current);
  const head = current.versions.length;
  if (version !== undefined && version !== head) {
    throw invalidField('version', `Votes go on the latest version, which is ${head}.`);
  }
  const user = signedIn(tx.actor);
  const accepted = vote === 'up' ? withAcceptance(current, user) : current;
  if (accepted !== current) return saveReview(tx, current, accepted, { kind: 'rechecked' });
  const voted = withCastVote(current, user, vote, tx.actor.directory);
  if (voted === current) return current;
  return saveReview(tx, current, { ...voted, updated: now() }, { kind: 'voted', vote });
}

export function castVote(ctx: Context, id: number, input: VoteInput): Promise<Review> {
  return transactOnReview(ctx, id, (tx) => storeVote(tx, id, input));
}

function storeMove(
  tx: Transaction,
  current: Review,
  state: ReviewState,
  typed: { text: string; attachments?: number[] },
): Promise<Review> {
  const moved = afterMove(current, state, moverFor(tx));
  const kind = moved.state === state ? 'moved' : 'moderatorApproved';
  return updateReview(tx, current, moved, { kind, ...typed });
}

function checkSeen({ versions }: Review, seen: number | undefined): void {
  if (seen === undefined || seen === versions.length) return;
  throw new Conflict(`The review is now at version ${versions.length}. Look at that first.`);
}

/** Votes as a part of a larger command, and moves the review too if the voter may. */
export async function storeVerdict(
  tx: Transaction,
  id: number,
  { vote, version }: { vote: 'up' | 'down'; version?: number },
): Promise<void> {
  const current = await loadReview(tx, id);
  if (current.author === tx.actor.id) throw invalidField('verdict', 'An author can only comment.');
  checkSeen(current, version);
  await storeVote(tx, id, { vote });
  // A workflow may have answered the vote by approving.
  const voted = await loadReview(tx, id);
  const state = can(tx.actor, 'review.move', voted) && moveAfterVote(voted, vote, moverFor(tx));
  if (state) await storeMove(tx, voted, state, { text: '' });
}

function moveAskedFor(tx: Transaction, review: Review, input: TransitionInput): Transition {
  authorize(tx.actor, 'review.move', review);
  checkSeen(review, input.version);
  if (input.transition === 'committed' && review.state !== 'approved') {
    throw new Conflict(`Review ${review.id} is not approved.`);
  }
  return input.transition === 'committed' ? 'approved:commit' : input.transition;
}

/** Moves a review to another state. For a commit, it returns once that has landed, failed or been queued. */
export async function moveReview(
  ctx: Context,
  id: number,
  input: TransitionInput,
): Promise<Review> {
  checkTextSize('text', input.text, ctx.app.settings.limits.text_bytes);
  const text = input.text?.trim() ?? '';
  const { attachments = [] } = input;
  if (attachments.length > 0 && (text === '' || input.transition.includes('commit'))) {
    throw invalidField('attachments', 'They go with a comment, and this move makes none.');
  }

  const commitTask = await transactOnReview(ctx, id, async (tx, current) => {
    const move = moveAskedFor(tx, current, input);
    if (move === 'approved:commit') return startCommit(tx, current, { ...input, text });
    checkMove(tx, current, move);
    await storeMove(tx, current, move, { text, ...(attachments.length > 0 && { attachments }) });
    return null;
  });
  if (commitTask === null) return loadReview(ctx, id);

  await ctx.app.queue.finish(commitTask);
  const review = await loadReview(ctx, id);
  if (!review.pending || isQueued(review)) return review;
  throw new Conflict(review.commitStatus?.error ?? 'The commit did not land.');
}
