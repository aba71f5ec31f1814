// Tells which review each commit of a pushed stack belongs to.
import type { Change } from '../../../models/contracts/files/changes.ts';
import type { Review } from '../../../models/contracts/reviews/reviews.ts';
import { changeIdsIn, splitDescription } from '../../../models/rules/reviews/descriptions.ts';
import { headVersion } from '../../../models/rules/reviews/reviews.ts';
import {
  type Candidate,
  type Likeness,
  matchStack,
  type Pushed,
  statusAsParent,
} from '../../../models/rules/reviews/stacks.ts';
import { signedIn } from '../../access/policy.ts';
import type { Context } from '../../core/context.ts';
import { BadRequest, TooLarge } from '../../core/errors.ts';
import type { Commit, Depot } from '../../depot/depot.ts';
import { type Draft, headOfBranch } from '../changes/index.ts';
import type { OpenDepot } from '../depots/index.ts';
import { commitsById, IN_TAB } from '../reviews/index.ts';

const MAX_LAYERS = 100;
const MAX_CANDIDATES = 200;
const SHORT_COMMIT = 10;

export interface Layer {
  base: string;
  commit: string;
  /** Null asks for a new one. */
  review: Review | null;
  /** Its review is committed or someone else's. The push builds on it and leaves it alone. */
  isFoundation: boolean;
}

function nameOf({ id }: Commit): string {
  return `The commit ${id.slice(0, SHORT_COMMIT)}`;
}

async function likenessOf(depot: Depot, commit: Commit): Promise<Likeness> {
  const files = await depot.changedFiles(commit.parents[0] ?? null, commit.id);
  return {
    changeId: changeIdsIn(commit.message).at(-1) ?? null,
    title: splitDescription(commit.message).title,
    origin: `${commit.author.email} ${commit.authored}`,
    paths: files.map(({ path }) => path),
  };
}

async function describePushed(depot: Depot, commits: readonly Commit[]): Promise<Pushed[]> {
  const pushed: Pushed[] = [];
  for (const commit of commits) {
    if (commit.parents.length > 1) {
      throw new BadRequest(`${nameOf(commit)} is a merge. Rebase the stack into a straight line.`);
    }
    const likeness = await likenessOf(depot, commit);
    const { changeId, paths } = likeness;
    if (paths.length === 0) throw new BadRequest(`${nameOf(commit)} changes no files.`);
    if (changeId && pushed.some((other) => other.changeId === changeId)) {
      throw new BadRequest(`${nameOf(commit)} has the Change-Id of an earlier one in the stack.`);
    }
    pushed.push({ ...likeness, commit: commit.id });
  }
  return pushed;
}

/** A review is known by its first commit. Later ones, such as applied suggestions, only add to it. */
async function describeOpen(
  depot: Depot,
  head: string,
  reviews: readonly Review[],
): Promise<Candidate[]> {
  const heads = reviews.map((review) => headVersion(review).commit);
  const commits = await commitsById(depot, { heads, excluding: [head] });
  const candidates: Candidate[] = [];
  for (const review of reviews) {
    const { base, commit } = headVersion(review);
    let first: Commit | undefined;
    for (
      let at = commits.get(commit);
      at && at.id !== base;
      at = commits.get(at.parents[0] ?? '')
    ) {
      first = at;
    }
    if (!first) continue;
    candidates.push({
      ...(await likenessOf(depot, first)),
      review: review.id,
      stack: review.stack?.id ?? null,
      commits: review.versions.map((version) => version.commit),
    });
  }
  return candidates;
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

function holding(reviews: readonly Review[], commit: string | undefined): Review | undefined {
  return reviews.find(({ versions }) => versions.some((version) => version.commit === commit));
}

/**
 * The commits that are no layers by themselves: the lower ones of a foundation, and a version of a
 * stacked review that a later one builds on, as an applied suggestion does.
 */
function findInner(
  commits: ReadonlyMap<string, Commit>,
  own: readonly Review[],
  foundations: readonly Review[],
): Set<string> {
  const below = (id: string): string => commits.get(id)?.parents[0] ?? '';
  const inner = new Set<string>();
  for (const tip of commits.keys()) {
    const review = holding(own, tip);
    if (review?.stack && holding([review], below(tip))) inner.add(below(tip));
    const version = holding(foundations, tip)?.versions.find(({ commit }) => commit === tip);
    if (review || !version) continue;
    for (let at = below(tip); commits.has(at) && at !== version.base; at = below(at)) inner.add(at);
  }
  return inner;
}

/** From the bottom up. With `asNew`, no commit continues a review. */
export async function findLayers(
  ctx: Context,
  open: OpenDepot,
  { change, commitCount }: Draft,
  asNew: boolean,
): Promise<Layer[]> {
  if (commitCount > MAX_LAYERS) {
    throw new TooLarge(`The stack has ${commitCount} commits, and the limit is ${MAX_LAYERS}.`);
  }
  const { depot, branch } = change;
  const head = await headOfBranch(open, branch);
  const commits = await commitsById(open.depot, { heads: [change.commit], excluding: [head] });
  const all = await describePushed(open.depot, [...commits.values()]);

  const foundations = await findFoundations(ctx, change, [...commits.keys()]);
  const own = asNew
    ? []
    : await ctx.db.reviews.find(
        { depot, branch, author: signedIn(ctx.actor), pending: true, ...IN_TAB.opened },
        { sort: { updated: -1 }, limit: MAX_CANDIDATES },
      );
  const inner = findInner(commits, own, foundations);
  const pushed = all.filter(({ commit }) => !inner.has(commit));
  const unsettled = pushed.filter(
    ({ commit }) => holding(own, commit) || !holding(foundations, commit),
  );
  const matches = matchStack(unsettled, await describeOpen(open.depot, head, own));

  return pushed.map(({ commit }, index) => {
    const continued = own.find(({ id }) => id === matches.get(commit));
    const review = continued ?? holding(foundations, commit) ?? null;
    const base = pushed[index - 1]?.commit ?? change.base ?? head;
    return { base, commit, review, isFoundation: review !== null && !continued };
  });
}
