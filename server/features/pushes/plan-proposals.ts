import type { Review } from '../../../models/contracts/reviews.ts';
import { findKeyword, splitDescription, truncate } from '../../../models/rules/descriptions.ts';
import { publicUrl } from '../../core/address.ts';
import type { Context } from '../../core/context.ts';
import { NotFound } from '../../core/errors.ts';
import { type Draft, draftChange, shelve } from '../changes/index.ts';
import type { OpenDepot } from '../depots/index.ts';
import { findContinuedReview, loadReview, planReview, planVersion } from '../reviews/index.ts';
import type { Plan } from './plan.ts';

const TITLE_LENGTH = 60;

function announce(ctx: Context, news: string, { change }: Draft, page: string): string[] {
  const title = truncate(splitDescription(change.description).title, TITLE_LENGTH);
  return ['', `${news}: ${title}`, `  ${publicUrl(ctx.app.settings)}${page}`, ''];
}

/** The draft as the next version of a review or, with none, as a new review. */
async function propose(ctx: Context, draft: Draft, review: Review | null): Promise<Plan> {
  if (review) {
    const page = `/reviews/${review.id}`;
    const plan = await planVersion(ctx, review, draft);
    const version = plan?.version ?? review.versions.length;
    const news = plan
      ? `Version ${version} of review ${review.id}`
      : `Nothing differs from version ${version} of review ${review.id}`;
    return {
      writes: plan ? [shelve(draft.change), plan] : [],
      storedAs: plan ? { kind: 'version', review: review.id, version } : undefined,
      messages: announce(ctx, news, draft, page),
    };
  }
  const plan = await planReview(ctx, draft.change);
  return {
    writes: [shelve(draft.change), plan],
    storedAs: { kind: 'version', review: plan.review, version: 1 },
    messages: announce(ctx, `New review ${plan.review}`, draft, `/reviews/${plan.review}`),
  };
}

export interface Proposal {
  tip: string;
  /** Start a new review even if the commits continue an open one. */
  asNew: boolean;
}

async function proposeOrContinue(ctx: Context, draft: Draft, asNew: boolean): Promise<Plan> {
  return propose(ctx, draft, asNew ? null : await findContinuedReview(ctx, draft.change));
}

export async function planForBranch(
  ctx: Context,
  open: OpenDepot,
  branch: string,
  { tip, asNew }: Proposal,
): Promise<Plan> {
  return proposeOrContinue(ctx, await draftChange(ctx, open, branch, tip), asNew);
}

export async function planForReview(
  ctx: Context,
  open: OpenDepot,
  id: number,
  { tip }: Proposal,
): Promise<Plan> {
  const review = await loadReview(ctx, id);
  if (review.depot !== open.info.name) throw new NotFound(`Review ${id} is in another depot.`);
  return propose(ctx, await draftChange(ctx, open, review.branch, tip), review);
}

/** A pending change, which goes into a review only if a keyword in its description asks. */
export async function planShelf(
  ctx: Context,
  open: OpenDepot,
  branch: string,
  { tip, asNew }: Proposal,
): Promise<Plan> {
  const draft = await draftChange(ctx, open, branch, tip);
  const { id, depot, description } = draft.change;
  const shelved: Plan = {
    writes: [shelve(draft.change)],
    messages: announce(ctx, `Shelved as change ${id}`, draft, `/changes/${id}`),
  };

  const keyword = findKeyword(description);
  let proposed: Plan | null = null;
  if (keyword?.kind === 'request') proposed = await proposeOrContinue(ctx, draft, asNew);
  if (keyword?.kind === 'update') {
    const review = await ctx.db.reviews.findOne({ id: keyword.review, depot, branch });
    proposed = review && (await propose(ctx, draft, review));
  }
  if (!proposed) return shelved;
  return {
    writes: proposed.writes.length > 0 ? proposed.writes : shelved.writes,
    messages: [...(shelved.messages ?? []), ...(proposed.messages?.slice(1) ?? [])],
  };
}
