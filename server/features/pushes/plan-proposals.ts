import type { Change } from '../../../models/contracts/files/changes.ts';
import type { Review } from '../../../models/contracts/reviews/reviews.ts';
import {
  findKeyword,
  splitDescription,
  truncate,
} from '../../../models/rules/reviews/descriptions.ts';
import { headVersion } from '../../../models/rules/reviews/reviews.ts';
import { isSecret } from '../../../models/rules/teams/projects.ts';
import { signedIn } from '../../access/policy.ts';
import { publicUrl } from '../../core/address.ts';
import type { Context } from '../../core/context.ts';
import { Conflict, NotFound } from '../../core/errors.ts';
import { type Draft, draftChange, shelve } from '../changes/index.ts';
import type { OpenDepot } from '../depots/index.ts';
import { findAffected } from '../projects/index.ts';
import {
  findContinuedReview,
  findReview,
  heedsKeywords,
  loadReview,
  type Origin,
  planAddition,
  planReview,
  planVersion,
  type ReviewOptions,
} from '../reviews/index.ts';
import { continuesStack, planStack, type StackNews } from '../stacks/index.ts';
import type { Plan } from './plan.ts';
import { privacyNotes } from './privacy-notes.ts';
import { replacedNotes } from './replaced-notes.ts';

const TITLE_LENGTH = 60;

function announce(
  ctx: Context,
  news: string,
  { change }: Pick<Draft, 'change'>,
  page: string,
): string[] {
  const title = truncate(splitDescription(change.description).title, TITLE_LENGTH);
  return ['', `${news}: ${title}`, `  ${publicUrl(ctx.app.settings)}${page}`, ''];
}

async function proposeVersion(
  ctx: Context,
  draft: Draft,
  review: Review,
  origin?: Origin,
): Promise<Plan> {
  const plan = await planVersion(ctx, review, draft, origin);
  const version = plan?.version ?? review.versions.length;
  const news = plan
    ? `Version ${version} of review ${review.id}`
    : `Nothing differs from version ${version} of review ${review.id}`;
  return {
    writes: plan ? [shelve(draft.change), plan] : [],
    storedAs: plan ? { kind: 'version', review: review.id, version } : undefined,
    messages: [
      ...announce(ctx, news, draft, `/reviews/${review.id}`),
      ...(await privacyNotes(ctx, draft.change, { before: review.projects })),
      ...(plan ? await replacedNotes(ctx, review, draft.change) : []),
    ],
  };
}

export interface Proposal {
  tip: string;
  /** Start a new review even if the commits continue an open one. */
  asNew: boolean;
  /** One review for each commit. */
  asStack: boolean;
  /** For a new review. */
  options: ReviewOptions;
}

async function proposeOrContinue(
  ctx: Context,
  draft: Draft,
  { asNew, options }: Proposal,
): Promise<Plan> {
  const continued = asNew ? null : await findContinuedReview(ctx, draft.change);
  if (continued) return proposeVersion(ctx, draft, continued, options.origin);

  const plan = await planReview(ctx, draft.change, options);
  const news = `New ${options.draft ? 'draft ' : ''}review ${plan.review}`;
  return {
    writes: [shelve(draft.change), plan],
    storedAs: { kind: 'version', review: plan.review, version: 1 },
    messages: [
      ...announce(ctx, news, draft, `/reviews/${plan.review}`),
      ...(await privacyNotes(ctx, draft.change)),
    ],
  };
}

/** What the keyword in a shelved change's description asks for, if that can be done. */
async function proposeByKeyword(
  ctx: Context,
  open: OpenDepot,
  draft: Draft,
  proposal: Proposal,
): Promise<Plan | null> {
  const { change } = draft;
  const origin = { source: change.id };
  const keyword = heedsKeywords(ctx) ? findKeyword(change.description) : null;
  if (keyword?.kind === 'request') {
    return proposeOrContinue(ctx, draft, { ...proposal, options: { ...proposal.options, origin } });
  }
  const review = keyword?.kind === 'update' ? await findReview(ctx, keyword.review) : null;
  if (
    keyword?.kind !== 'update' ||
    review?.depot !== change.depot ||
    review.branch !== change.branch
  )
    return null;

  const mode = keyword.mode ?? headVersion(review).addChangeMode;
  if (mode === 'replace') return proposeVersion(ctx, draft, review, origin);
  return {
    writes: [shelve(change), ...(await planAddition(ctx, open, review, { change, mode }))],
    messages: announce(ctx, `Appended to review ${review.id}`, draft, `/reviews/${review.id}`),
  };
}

function wordNews({ kind, review, version }: StackNews): string {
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
  whole: Draft,
  proposal: Proposal,
): Promise<Plan> {
  const { writes, news } = await planStack(ctx, open, whole, proposal);
  const messages = [''];
  let isOnSecret = false;
  for (const one of news) {
    const { kind, change, projects: before } = one;
    messages.push(...announce(ctx, wordNews(one), one, `/reviews/${one.review}`).slice(1));
    if (kind === 'new' || kind === 'version') {
      messages.push(...(await privacyNotes(ctx, change, { before, isOnSecret })));
    }
    const revised = kind === 'version' && (await findReview(ctx, one.review));
    if (revised) messages.push(...(await replacedNotes(ctx, revised, change)));
    isOnSecret ||= isSecret(ctx.actor.directory, await findAffected(ctx, change, change));
  }
  const top = news.findLast(({ kind }) => kind === 'new' || kind === 'version');
  const storedAs = top && ({ kind: 'version', review: top.review, version: top.version } as const);
  return { writes, messages, storedAs };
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
  const draft = await draftChange(ctx, open, branch, proposal.tip);
  if (!proposal.asNew) await checkNotCommitted(ctx, draft.change);
  // Forgetting the option must not pour a whole stack into one of its reviews.
  const asStack =
    proposal.asStack || (!proposal.asNew && (await continuesStack(ctx, draft.change)));
  return asStack
    ? proposeStack(ctx, open, draft, proposal)
    : proposeOrContinue(ctx, draft, proposal);
}

export async function planForReview(
  ctx: Context,
  open: OpenDepot,
  id: number,
  { tip }: Proposal,
): Promise<Plan> {
  const review = await loadReview(ctx, id);
  if (review.depot !== open.info.name) throw new NotFound(`Review ${id} is in another depot.`);
  return proposeVersion(ctx, await draftChange(ctx, open, review.branch, tip), review);
}

/** A pending change, which goes into a review only if a keyword in its description asks. */
export async function planShelf(
  ctx: Context,
  open: OpenDepot,
  branch: string,
  proposal: Proposal,
): Promise<Plan> {
  const draft = await draftChange(ctx, open, branch, proposal.tip);
  const { id } = draft.change;
  const shelved: Plan = {
    writes: [shelve(draft.change)],
    messages: announce(ctx, `Shelved as change ${id}`, draft, `/changes/${id}`),
  };

  const proposed = await proposeByKeyword(ctx, open, draft, proposal);
  if (!proposed) return shelved;
  return {
    writes: proposed.writes.length > 0 ? proposed.writes : shelved.writes,
    messages: [...(shelved.messages ?? []), ...(proposed.messages?.slice(1) ?? [])],
  };
}
