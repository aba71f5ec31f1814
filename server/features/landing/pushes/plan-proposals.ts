import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { numberAndId } from '../../../../models/rules/repositories/commit-ids.ts';
import { findKeyword } from '../../../../models/rules/reviews/descriptions.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import { Conflict, NotFound } from '../../../core/errors.ts';
import type { OpenDepot } from '../../repositories/index.ts';
import { type ProposedChange, proposeChange, shelve } from '../../repositories/index.ts';
import {
  checkHasAllWork,
  checkNotEarlier,
  continuesStack,
  findContinuedReview,
  findReview,
  honoursKeywords,
  type LayerResult,
  loadReview,
  planAddition,
  planOnParent,
  planReview,
  planStack,
  planVersion,
  type ReviewOptions,
  withoutSettled,
} from '../../reviews/index.ts';
import { announce, closedNotes, leftOutNotes } from './notes.ts';
import type { Plan } from './plan.ts';
import { privacyNotes } from './privacy-notes.ts';

export interface Proposal {
  tip: string;
  /** Start a new review even if the commits continue an open one. */
  asNew: boolean;
  /** One review for each commit. */
  asStack: boolean;
  /** Make the version even if it drops work that the review has. */
  replaces: boolean;
  /** The review that a new one builds on. */
  parent: number | null;
  /** For a new review. Its origin is a new version's too. */
  options: ReviewOptions;
}

async function proposeVersion(
  ctx: Context,
  proposed: ProposedChange,
  review: Review,
  { replaces, options }: Proposal,
): Promise<Plan> {
  const plan = await planVersion(ctx, review, proposed, options.origin);
  if (plan && !replaces) {
    await checkHasAllWork(ctx, review, proposed);
    if (!review.stack) checkNotEarlier(review, proposed);
  }
  // Such a review leaves out its parent's commits, or its earlier target's, with every push.
  const buildsElsewhere = review.parent || review.versions.some(({ via }) => via === 'retarget');
  const version = plan?.version ?? review.versions.length;
  const headline = plan
    ? `Version ${version} of review ${review.id}`
    : `Nothing differs from version ${version} of review ${review.id}`;
  return {
    writes: plan ? [shelve(proposed.change), plan] : [],
    reviews: [review.id],
    storedAs: plan ? { kind: 'version', review: review.id, version } : undefined,
    messages: [
      ...announce(
        ctx,
        headline,
        plan ?? { change: { ...proposed.change, description: review.description } },
        `/reviews/${review.id}`,
      ),
      ...closedNotes(review),
      ...(buildsElsewhere ? [] : leftOutNotes(proposed, plan?.leftOut)),
      ...(await privacyNotes(ctx, (plan ?? proposed).change, review.projects)),
    ],
  };
}

async function proposeReview(
  ctx: Context,
  open: OpenDepot,
  whole: ProposedChange,
  options: ReviewOptions,
): Promise<Plan> {
  const proposed = await withoutSettled(ctx, whole);
  const plan = await planReview(ctx, proposed.change, options);
  const closed = await findContinuedReview(ctx, open, proposed, 'closed');
  const headline = `New ${options.draft ? 'draft ' : ''}review ${plan.review}`;
  return {
    writes: [shelve(proposed.change), plan],
    reviews: [plan.review],
    storedAs: { kind: 'version', review: plan.review, version: 1 },
    messages: [
      ...announce(ctx, headline, proposed, `/reviews/${plan.review}`),
      ...(closed
        ? [
            `Review ${closed.id} had these commits. It is closed: it was ${closed.state}. To go on with its threads, reopen it and push to refs/reviews/${closed.id}.`,
            '',
          ]
        : []),
      ...leftOutNotes(proposed, whole.commits.length - proposed.commits.length),
      ...(await privacyNotes(ctx, proposed.change)),
    ],
  };
}

function findContinued(
  ctx: Context,
  open: OpenDepot,
  proposed: ProposedChange,
  { asNew }: Proposal,
): Promise<Review | null> {
  return asNew ? Promise.resolve(null) : findContinuedReview(ctx, open, proposed);
}

async function proposeOnParent(
  ctx: Context,
  open: OpenDepot,
  whole: ProposedChange,
  proposal: Proposal & { parent: number },
): Promise<Plan> {
  const { proposed, place, writes } = await planOnParent(ctx, whole, proposal.parent);
  const continued = await findContinued(ctx, open, proposed, proposal);
  if (continued?.parent?.id === proposal.parent) {
    return proposeVersion(ctx, whole, continued, proposal);
  }
  const plan = await proposeReview(ctx, open, proposed, { ...proposal.options, place });
  return {
    ...plan,
    writes: [...writes, ...plan.writes],
    messages: [...(plan.messages ?? []), `It builds on review ${proposal.parent}.`, ''],
  };
}

/** What the keyword in a shelved change's description asks for, if that can be done. */
async function proposeByKeyword(
  ctx: Context,
  open: OpenDepot,
  proposed: ProposedChange,
  proposal: Proposal,
): Promise<Plan | null> {
  const { change } = proposed;
  const options = { ...proposal.options, origin: { source: change.id, via: 'push' } } as const;
  const asked = { ...proposal, options };
  const keyword = honoursKeywords(ctx) ? findKeyword(change.description) : null;
  if (keyword?.kind === 'request') {
    const continued = await findContinued(ctx, open, proposed, proposal);
    return continued
      ? proposeVersion(ctx, proposed, continued, asked)
      : proposeReview(ctx, open, proposed, options);
  }
  const review = keyword?.kind === 'update' ? await findReview(ctx, keyword.review) : null;
  if (
    keyword?.kind !== 'update' ||
    review?.depot !== change.depot ||
    review.branch !== change.branch
  )
    return null;

  const mode = keyword.mode ?? headVersion(review).addChangeMode;
  if (mode === 'replace') return proposeVersion(ctx, proposed, review, asked);
  return {
    writes: [
      shelve(change),
      ...(await planAddition(ctx, open, review, { change, mode, replaces: proposal.replaces })),
    ],
    reviews: [review.id],
    messages: [
      ...announce(ctx, `Appended to review ${review.id}`, proposed, `/reviews/${review.id}`),
      ...closedNotes(review),
    ],
  };
}

function describeResult({ kind, review, version }: LayerResult): string {
  switch (kind) {
    case 'new':
      return `New review ${review}`;
    case 'version':
      return `Version ${version} of review ${review}`;
    case 'same':
      return `Nothing differs from version ${version} of review ${review}`;
    case 'foundation':
      return `Builds on review ${review}`;
    case 'missing':
      return `Review ${review} is not in this push, and stays open`;
  }
}

async function proposeStack(
  ctx: Context,
  open: OpenDepot,
  whole: ProposedChange,
  proposal: Proposal,
): Promise<Plan> {
  const { writes, results } = await planStack(ctx, open, whole, proposal);
  const messages = [''];
  for (const one of results) {
    const { kind, change, projects: before } = one;
    messages.push(...announce(ctx, describeResult(one), one, `/reviews/${one.review}`).slice(1));
    if (kind === 'new' || kind === 'version') {
      messages.push(...(await privacyNotes(ctx, change, before)));
    }
  }
  const top = results.findLast(({ kind }) => kind === 'new' || kind === 'version');
  const storedAs = top && ({ kind: 'version', review: top.review, version: top.version } as const);
  const pushed = results.filter(({ kind }) => kind !== 'foundation' && kind !== 'missing');
  return { writes, messages, storedAs, reviews: pushed.map(({ review }) => review) };
}

/** A push that was given up, and then repeated, can still arrive after its review's commit. */
async function checkNotCommitted(ctx: Context, { depot, branch, commit }: Change): Promise<void> {
  const own = { depot, branch, author: signedIn(ctx.actor) };
  const review = await ctx.db.reviews.findOne({
    ...own,
    'versions.commit': commit,
    pending: false,
  });
  if (!review) return;
  throw new Conflict(
    `This is already committed, as review ${review.id}. To review it again, push with -o new.`,
  );
}

export async function planForBranch(
  ctx: Context,
  open: OpenDepot,
  branch: string,
  proposal: Proposal,
): Promise<Plan> {
  const proposed = await proposeChange(ctx, open, branch, proposal.tip);
  if (!proposal.asNew) await checkNotCommitted(ctx, proposed.change);
  const { parent } = proposal;
  if (proposal.asStack) return proposeStack(ctx, open, proposed, proposal);
  if (parent !== null) return proposeOnParent(ctx, open, proposed, { ...proposal, parent });

  const continued = await findContinued(ctx, open, proposed, proposal);
  if (!continued) return proposeReview(ctx, open, proposed, proposal.options);
  // A push without `-o stack` must not put a whole stack into one of its reviews.
  return (await continuesStack(ctx, continued))
    ? proposeStack(ctx, open, proposed, proposal)
    : proposeVersion(ctx, proposed, continued, proposal);
}

export async function loadReviewIn(ctx: Context, open: OpenDepot, id: number): Promise<Review> {
  const review = await loadReview(ctx, id);
  if (review.depot !== open.info.name) throw new NotFound(`Review ${id} is in another depot.`);
  return review;
}

export async function planForReview(
  ctx: Context,
  open: OpenDepot,
  id: number,
  proposal: Proposal,
): Promise<Plan> {
  const review = await loadReviewIn(ctx, open, id);
  const proposed = await proposeChange(ctx, open, review.branch, proposal.tip);
  return proposeVersion(ctx, proposed, review, proposal);
}

/** A pending change, which goes into a review only if a keyword in its description asks. */
export async function planShelf(
  ctx: Context,
  open: OpenDepot,
  branch: string,
  proposal: Proposal,
): Promise<Plan> {
  const proposed = await withoutSettled(ctx, await proposeChange(ctx, open, branch, proposal.tip));
  const { id, commit } = proposed.change;
  const shelved: Plan = {
    writes: [shelve(proposed.change)],
    messages: announce(
      ctx,
      `Shelved as change ${numberAndId(id, commit)}`,
      proposed,
      `/changes/${id}`,
    ),
  };

  const byKeyword = await proposeByKeyword(ctx, open, proposed, proposal);
  if (!byKeyword) return shelved;
  return {
    writes: byKeyword.writes.length > 0 ? byKeyword.writes : shelved.writes,
    reviews: byKeyword.reviews,
    messages: [...(shelved.messages ?? []), ...(byKeyword.messages?.slice(1) ?? [])],
  };
}
