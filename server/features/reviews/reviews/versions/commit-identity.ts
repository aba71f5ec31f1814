// Recognises the commits of open reviews after an amend or a rebase.

import type { Change } from '../../../../../models/contracts/repositories/changes.ts';
import type {
  Review,
  ReviewTab,
  Version,
} from '../../../../../models/contracts/reviews/reviews.ts';
import { BY_FACET } from '../../../../../models/db/schemas/reviews.ts';
import { DAY } from '../../../../../models/rules/durations.ts';
import { changeIdOf, splitDescription } from '../../../../../models/rules/reviews/descriptions.ts';
import { fieldFacet } from '../../../../../models/rules/reviews/review-criteria.ts';
import { withFacets } from '../../../../../models/rules/reviews/review-keys.ts';
import { headVersion } from '../../../../../models/rules/reviews/reviews.ts';
import type {
  Candidate,
  CommitIdentity,
  Pushed,
} from '../../../../../models/rules/reviews/stacks.ts';
import { signedIn } from '../../../../access/policy.ts';
import { now } from '../../../../core/clock.ts';
import type { Context } from '../../../../core/context.ts';
import type { Commit, Depot } from '../../../../depot/depot.ts';
import { commitsById } from '../squash.ts';

const MAX_CANDIDATES = 200;
const CLOSED_DAYS = 90;

export function originOf({ author, authored }: Commit): string {
  return `${author.email} ${authored}`;
}

/** A commit and its rebased copy have the same fingerprint. */
export function fingerprintOf(commit: Commit): string {
  return changeIdOf(commit) ?? `${originOf(commit)} ${splitDescription(commit.message).title}`;
}

async function identify(depot: Depot, commit: Commit): Promise<CommitIdentity> {
  const files = await depot.changedFiles(commit.parents[0] ?? null, commit.id);
  return {
    changeId: changeIdOf(commit),
    title: splitDescription(commit.message).title,
    origin: originOf(commit),
    paths: files.map(({ path }) => path),
    result: files.map(({ path, right }) => `${right?.id} ${path}`).join('\n'),
  };
}

export async function asPushed(depot: Depot, commit: Commit): Promise<Pushed> {
  const isRewritten = commit.time > commit.authored;
  return { ...(await identify(depot, commit)), commit: commit.id, isRewritten };
}

/** An open review, which is known by its first commit. */
export interface ReviewCommits {
  review: Review;
  first: Commit;
  /** The others of its head version. */
  later: Commit[];
  /** Those that were added to it in Waggle, as an applied suggestion is. */
  added: Commit[];
}

function firstParentLine(commits: ReadonlyMap<string, Commit>, version: Version): Commit[] {
  const line: Commit[] = [];
  let at = commits.get(version.commit);
  while (at && at.id !== version.base) {
    line.unshift(at);
    at = commits.get(at.parents[0] ?? '');
  }
  return line;
}

/** `floor` is a commit on the reviews' branch. The history below it is not read. */
export async function readReviewCommits(
  depot: Depot,
  floor: string,
  reviews: readonly Review[],
): Promise<ReviewCommits[]> {
  const madeHere = ({ versions }: Review): Version[] =>
    versions.slice(1).filter(({ via }) => via === 'app');
  const versions = reviews.flatMap((review) => [headVersion(review), ...madeHere(review)]);
  const heads = versions.map(({ commit }) => commit);
  const commits = await commitsById(depot, { heads, excluding: [floor] });
  return reviews.flatMap((review) => {
    const [first, ...later] = firstParentLine(commits, headVersion(review));
    const added = madeHere(review).flatMap(({ commit }) => commits.get(commit) ?? []);
    return first ? { review, first, later, added } : [];
  });
}

export async function asCandidate(
  depot: Depot,
  { review, first }: ReviewCommits,
): Promise<Candidate> {
  return {
    ...(await identify(depot, first)),
    review: review.id,
    stack: review.stack?.id ?? null,
    commits: [first.id, ...review.versions.map(({ commit }) => commit)],
  };
}

/** The pusher's uncommitted reviews for the branch of a change. Of closed ones, only the recent. */
export function findOwnReviews(
  ctx: Context,
  { depot, branch }: Change,
  tab: ReviewTab = 'opened',
): Promise<Review[]> {
  const recent = tab === 'closed' && { updated: { $gt: now() - CLOSED_DAYS * DAY } };
  return ctx.db.reviews.find(
    {
      ...withFacets([fieldFacet('author', signedIn(ctx.actor))], [tab]),
      depot,
      branch,
      pending: true,
      ...recent,
    },
    { hint: BY_FACET.updated, sort: { updated: -1, id: -1 }, limit: MAX_CANDIDATES },
  );
}
