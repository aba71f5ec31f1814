import type { Side } from '../../../../models/contracts/repositories/changes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { BranchHead } from '../../../../models/db/records.ts';
import { protectedBranchesOf } from '../../../../models/rules/repositories/depots.ts';
import { can } from '../../../access/policy.ts';
import { publicUrl } from '../../../core/address.ts';
import { type Context, creditedTo } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import type { DepotWrite, DepotWriter, OpenDepot, Planner } from '../../repositories/index.ts';
import { findFollowers, MissingWork, planFollowing } from '../../reviews/index.ts';

interface Writing {
  writer: DepotWriter;
  planner: Planner;
}

function planFollower(planner: Planner, review: Review, head: Side): Promise<DepotWrite[]> {
  return planner(`follower ${review.id}`, (ctx, open) =>
    planFollowing(creditedTo(ctx, review.author), open, review, head),
  );
}

export async function rehearseFollowers(
  ctx: Context,
  planner: Planner,
  depot: string,
  heads: readonly BranchHead[],
): Promise<void> {
  if (heads.length === 0) return;
  for (const [review, head] of await findFollowers(ctx, depot, heads)) {
    await planFollower(planner, review, head).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }
}

/** Returns lines on what became of the review, if anything did. */
async function follow({ writer, planner }: Writing, review: Review, head: Side): Promise<string[]> {
  try {
    const writes = await planFollower(planner, review, head);
    if (writes.length === 0) return [];
    await writer.apply(writes);
    return [`Version ${review.versions.length + 1} of review ${review.id}`];
  } catch (error) {
    // The branch has moved, so the push succeeds even if the review cannot follow.
    if (!(error instanceof Refusal)) throw error;
    const headline = `Review ${review.id} got no new version. ${error.message}`;
    if (!(error instanceof MissingWork)) return [headline];
    const override = `  git push -o replace origin ${head.commit}:refs/reviews/${review.id}`;
    return [headline, ...error.advice, 'Or drop it with:', override];
  }
}

/** More are a bulk push, and not someone's topics. */
const MAX_OFFERS = 3;

/** A link that starts the review of a branch, if the branch looks like a topic. */
async function offerReview(
  ctx: Context,
  { info, depot }: OpenDepot,
  { branch, commit }: BranchHead,
): Promise<string[]> {
  const base = info.defaultBranch;
  const baseHead = (await depot.branches()).get(base);
  if (!baseHead || branch === base || protectedBranchesOf(info).includes(branch)) return [];
  if (await depot.contains(baseHead, commit)) return [];
  const query = new URLSearchParams({ depot: info.name, base, head: branch });
  return [
    '',
    `To start a review of ${branch}, open:`,
    `  ${publicUrl(ctx.app.settings)}/compare?${query}`,
    '',
  ];
}

/**
 * Gives a new version to each review that follows a pushed branch, and returns lines for the
 * pusher. It runs after the push, which may also have moved a review's target or landed it.
 */
export async function updateFollowers(
  ctx: Context,
  writing: Writing,
  heads: readonly BranchHead[],
): Promise<string[]> {
  if (heads.length === 0) return [];
  const messages: string[] = [];
  const followers = await findFollowers(ctx, writing.writer.info.name, heads);
  for (const head of heads.length > MAX_OFFERS ? [] : heads) {
    // A review that the pusher may not see must make no difference here.
    const isReviewed = followers.some(
      ([review, { name }]) => name === head.branch && can(ctx.actor, 'review.view', review),
    );
    if (!isReviewed) messages.push(...(await offerReview(ctx, writing.writer, head)));
  }
  for (const [review, head] of followers) {
    const headline = await follow(writing, review, head);
    // A branch is open to all of its depot's writers, but its review may be private.
    const isKnown = can(ctx.actor, 'review.view', review);
    if (headline.length > 0 && isKnown) {
      messages.push('', ...headline, `  ${publicUrl(ctx.app.settings)}/reviews/${review.id}`, '');
    }
  }
  return messages;
}
