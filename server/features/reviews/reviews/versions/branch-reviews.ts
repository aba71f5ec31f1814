// A review that was requested from a branch follows it.
import type { Side } from '../../../../../models/contracts/repositories/changes.ts';
import type { NewBranchReview } from '../../../../../models/contracts/reviews/review-calls.ts';
import type { Review } from '../../../../../models/contracts/reviews/reviews.ts';
import type { BranchHead } from '../../../../../models/db/records.ts';
import { authorize, can } from '../../../../access/policy.ts';
import { type Context, unrestricted } from '../../../../core/context.ts';
import { invalidField } from '../../../../core/errors.ts';
import { checkTextSize } from '../../../../core/parse.ts';
import {
  type DepotWrite,
  findSide,
  loadDepot,
  type OpenDepot,
  proposeChange,
  shelve,
  writeDepot,
} from '../../../repositories/index.ts';
import { IN_TAB, loadReview } from '../queries.ts';
import { findTemplate } from '../template.ts';
import { withoutSettled } from './bases.ts';
import { checkHasAllWork } from './missing-work.ts';
import { planReview, planVersion } from './plans.ts';

/** The open, uncommitted reviews that were requested from any of these, each with its own. */
async function findRequestedFrom(
  ctx: Context,
  depot: string,
  sides: readonly Side[],
): Promise<[Review, Side][]> {
  const reviews = await ctx.db.reviews.find({
    depot,
    'source.name': { $in: sides.map(({ name }) => name) },
    pending: true,
    ...IN_TAB.opened,
  });
  return reviews.flatMap((review) => {
    const side = sides.find(
      ({ kind, name }) => review.source?.kind === kind && review.source.name === name,
    );
    return side ? [[review, side]] : [];
  });
}

export async function findReviewOf(
  ctx: Context,
  depot: string,
  { base, head }: { base: Side; head: Side },
): Promise<Review | null> {
  if (base.kind !== 'branch') return null;
  const found = await findRequestedFrom(ctx, depot, [head]);
  const reviews = found.map(([review]) => review).filter(({ branch }) => branch === base.name);
  return reviews.find((review) => can(ctx.actor, 'review.view', review)) ?? null;
}

export async function requestBranchReview(
  ctx: Context,
  depotName: string,
  input: NewBranchReview,
): Promise<Review> {
  checkTextSize('description', input.description, ctx.app.settings.limits.text_bytes);
  const { name: depot } = await loadDepot(ctx, depotName);
  authorize(ctx.actor, 'review.request', { depot });

  const id = await writeDepot(ctx, depot, async (writer) => {
    const base = await findSide(writer, input.base);
    const head = await findSide(writer, input.head);
    if (base.kind !== 'branch') {
      throw invalidField('base', `${base.name} is a tag, and a review is committed to a branch.`);
    }
    const existing = await findReviewOf(ctx, depot, { base, head });
    if (existing) throw invalidField('head', `${head.name} is already in review ${existing.id}.`);

    const whole = await proposeChange(ctx, writer, base.name, head.commit);
    const { change } = await withoutSettled(ctx, whole);
    const source = { kind: head.kind, name: head.name };
    const template = input.template && (await findTemplate(ctx, writer, base.name));
    const own = (input.description ?? change.description).trimEnd();
    const plan = await planReview(ctx, change, {
      description: template ? `${own}\n\n${template}` : input.description,
      source,
      origin: { via: 'push' },
    });
    await writer.apply([shelve(change), plan], plan.review);
    return plan.review;
  });
  return loadReview(unrestricted(ctx), id);
}

/** The reviews that follow these branches, each with where its branch is now. */
export function findFollowers(
  ctx: Context,
  depot: string,
  heads: readonly BranchHead[],
): Promise<[Review, Side][]> {
  const sides = heads.map(({ branch, commit }): Side => ({ kind: 'branch', name: branch, commit }));
  return findRequestedFrom(ctx, depot, sides);
}

/** The branch's head as the review's next version. No writes, if that would change nothing. */
export async function planFollowing(
  ctx: Context,
  open: OpenDepot,
  review: Review,
  head: Side,
): Promise<DepotWrite[]> {
  const proposed = await proposeChange(ctx, open, review.branch, head.commit);
  const plan = await planVersion(ctx, review, proposed, { via: 'push' });
  if (!plan) return [];
  await checkHasAllWork(ctx, review, proposed);
  return [shelve(proposed.change), plan];
}
