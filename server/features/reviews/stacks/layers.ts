// Tells which review each commit of a pushed stack belongs to.
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import {
  matchStack,
  type Pushed,
  statusAsParent,
} from '../../../../models/rules/reviews/stacks.ts';
import type { Context } from '../../../core/context.ts';
import { BadRequest, TooLarge } from '../../../core/errors.ts';
import type { Commit, Depot } from '../../../depot/depot.ts';
import type { OpenDepot } from '../../repositories/index.ts';
import { headOfBranch, type ProposedChange } from '../../repositories/index.ts';
import {
  asCandidate,
  asPushed,
  findOwnReviews,
  fingerprintOf,
  type ReviewCommits,
  readReviewCommits,
  rewrittenOff,
} from '../reviews/index.ts';
import { withLandedCopies } from './landed-copies.ts';

const MAX_LAYERS = 100;
const SHORT_COMMIT = 10;

export interface Layer {
  base: string;
  commit: string;
  /** Those after `base`, up to `commit`. */
  commits: Commit[];
  /** Null if the commit needs a new review. */
  review: Review | null;
  /** Its review is committed or someone else's. The push builds on it and leaves it alone. */
  isFoundation: boolean;
}

function nameOf({ id }: Commit): string {
  return `The commit ${id.slice(0, SHORT_COMMIT)}`;
}

async function describePushed(depot: Depot, commits: readonly Commit[]): Promise<Pushed[]> {
  const pushed: Pushed[] = [];
  for (const commit of commits) {
    if (commit.parents.length > 1) {
      throw new BadRequest(`${nameOf(commit)} is a merge. Rebase the stack into a straight line.`);
    }
    const described = await asPushed(depot, commit);
    const { changeId, paths } = described;
    if (paths.length === 0) throw new BadRequest(`${nameOf(commit)} changes no files.`);
    if (changeId && pushed.some((other) => other.changeId === changeId)) {
      throw new BadRequest(`${nameOf(commit)} has the Change-Id of an earlier one in the stack.`);
    }
    pushed.push(described);
  }
  return pushed;
}

/** The reviews, committed or other people's, that have one of these commits as a version. */
async function findFoundations(
  ctx: Context,
  { depot, branch }: Change,
  commits: string[],
): Promise<Review[]> {
  const filter = {
    depot,
    status: 'pending',
    lineage: { $in: commits },
    commit: { $in: commits },
  } as const;
  const ids = (await ctx.db.changes.distinct('review', filter)).filter((id) => id !== null);
  const reviews = await ctx.db.reviews.find({ id: { $in: ids }, branch });
  return reviews.filter((review) => {
    const status = statusAsParent(review);
    return status === 'committed' || (status === 'open' && review.author !== ctx.actor.id);
  });
}

function holding(reviews: readonly Review[], commit: string): Review | undefined {
  return reviews.find(({ versions }) => versions.some((version) => version.commit === commit));
}

/** The foundation that each commit is part of, by commit. */
function inFoundations(
  commits: readonly Commit[],
  own: readonly Review[],
  foundations: readonly Review[],
): Map<string, Review> {
  const ids = commits.map(({ id }) => id);
  const parts = new Map<string, Review>();
  for (const [index, tip] of ids.entries()) {
    const review = holding(own, tip) ? undefined : holding(foundations, tip);
    const version = review?.versions.find(({ commit }) => commit === tip);
    if (!review || !version) continue;
    const start = ids.indexOf(version.base ?? '') + 1;
    for (const id of ids.slice(start, index + 1)) parts.set(id, review);
  }
  return parts;
}

/**
 * The commits that only add to a review, as an applied suggestion does, by commit. A review that is
 * in no stack yet is being split into one, so its author's later commits do not count.
 */
function findAdditions(
  commits: readonly Commit[],
  known: readonly ReviewCommits[],
): Map<string, Review> {
  const firsts = new Set(known.map(({ first }) => fingerprintOf(first)));
  const holders = new Map(
    known.flatMap(({ review, later, added }) =>
      [...(review.stack ? later : []), ...added].map(
        (one) => [fingerprintOf(one), review] as const,
      ),
    ),
  );
  return new Map(
    commits.flatMap((commit) => {
      const fingerprint = fingerprintOf(commit);
      const review = firsts.has(fingerprint) ? undefined : holders.get(fingerprint);
      return review ? [[commit.id, review] as const] : [];
    }),
  );
}

/** From the bottom up. With `asNew`, no commit continues a review. */
export async function findLayers(
  ctx: Context,
  open: OpenDepot,
  whole: ProposedChange,
  asNew: boolean,
): Promise<Layer[]> {
  const { change } = whole;
  const dropped = new Set(await rewrittenOff(ctx, whole));
  const commits = whole.commits.filter(({ id }) => !dropped.has(id));
  if (commits.length > MAX_LAYERS) {
    throw new TooLarge(`The stack has ${commits.length} commits, and the limit is ${MAX_LAYERS}.`);
  }
  const head = await headOfBranch(open, change.branch);
  const all = await describePushed(open.depot, commits);

  const own = asNew ? [] : await findOwnReviews(ctx, change);
  const ids = commits.map(({ id }) => id);
  const exact = inFoundations(commits, own, await findFoundations(ctx, change, ids));
  const founded = await withLandedCopies(ctx, open.depot, { commits, own }, exact);
  const known = await readReviewCommits(open.depot, head, own);
  const additions = findAdditions(commits, known);
  const candidates = [];
  for (const one of known) candidates.push(await asCandidate(open.depot, one));
  const unsettled = all.filter(({ commit }) => !founded.has(commit) && !additions.has(commit));
  const matches = matchStack(unsettled, candidates);

  const taken = new Set(matches.values());
  const layers: Layer[] = [];
  for (const pushed of commits) {
    const { id: commit, parents } = pushed;
    const below = layers.at(-1);
    const partOf = founded.get(commit) ?? additions.get(commit);
    if (below && partOf && below.review === partOf) {
      below.commit = commit;
      below.commits.push(pushed);
      continue;
    }
    // An addition that has been moved away from its review is a change of its own.
    const matched = own.find(({ id }) => id === matches.get(commit));
    const review = matched ?? (partOf && !taken.has(partOf.id) ? partOf : null);
    if (review) taken.add(review.id);
    const isFoundation = review !== null && founded.has(commit);
    layers.push({ base: parents[0] ?? head, commit, commits: [pushed], review, isFoundation });
  }
  return layers;
}
