import type { CommitStatus, Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { CommitRequest, Landing } from '../../../../models/db/records.ts';
import { appliesSuggestions } from '../../../../models/rules/reviews/descriptions.ts';
import { defaultMessage } from '../../../../models/rules/reviews/kept-commits.ts';
import { namingFiles } from '../../../../models/rules/reviews/merge-conflicts.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { signedIn } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import type { Depot, Signature } from '../../../depot/depot.ts';
import { identityOf, loadUser } from '../../people/index.ts';
import { type DepotWrite, type DepotWriter, findSubmitted } from '../../repositories/index.ts';
import { buildKeepingCommits } from './kept-commits.ts';
import { type Squash, squashMessage, squashOnto } from './squash.ts';
import { saveReview } from './store.ts';
import { foldedCommits } from './versions/missing-work.ts';
import { planLanding } from './versions/plans.ts';

/** A plain rebase would take along the commits below the review's base, if the branch lacks those. */
async function conflictMessage(
  depot: Depot,
  review: Review,
  { head, files }: { head: string; files: readonly string[] },
): Promise<string> {
  const { branch } = review;
  const { base, commit } = headVersion(review);
  const isApart =
    base && (await depot.contains(commit, base)) && !(await depot.contains(head, base));
  const how = isApart ? ` with git rebase --onto origin/${branch} ${base},` : '';
  return `The review conflicts with ${branch} in ${namingFiles(files)}. Resolve that on its page, or rebase it in your clone${how} and push a new version.`;
}

/**
 * Git merges from the current merge base. Once the branch has some of the review's commits, the
 * merge can change a file that the review's diff does not show.
 */
async function checkAllShown(depot: Depot, review: Review, head: string): Promise<void> {
  const { base, commit } = headVersion(review);
  const fork = base === null || base === head ? null : await depot.mergeBase(commit, head, [base]);
  if (!fork || fork.commit === base) return;
  const [shown, merged = []] = await depot.pathsOf([
    { base, commit },
    { base: fork.commit, commit },
  ]);
  const unseen = merged.filter((path) => !shown?.includes(path));
  if (unseen.length === 0) return;
  throw new Conflict(
    `${review.branch} shares more history with this review than its diff knows of, so the commit would also change ${namingFiles(unseen)}. Update it onto ${review.branch}, look at that version, and commit again.`,
  );
}

/** The review's author if they wrote any of it, and otherwise whoever wrote its first commit. */
export async function creditFor(
  ctx: Context,
  review: Review,
  replaced: Squash['replaced'],
  committer: string,
): Promise<{ author: Signature; emails: string[] }> {
  const { commit_credit_author } = ctx.app.settings.reviews;
  const user = await loadUser(ctx, commit_credit_author ? review.author : committer);
  const [first] = replaced;
  // A commit that Waggle made to apply a suggestion does not count as the author's writing.
  const written = replaced.filter(({ message }) => !appliesSuggestions(message));
  const own = written.find(({ author }) => user.emails.includes(author.email));
  if (own) return { author: own.signature, emails: user.emails };
  if (!commit_credit_author) return { author: identityOf(user), emails: user.emails };
  return { author: first.signature, emails: [first.author.email] };
}

/** The committer's own words, or else the description as it is now. */
export function messageFor(review: Review, request: CommitRequest): string {
  const { message, followsDescription, landing } = request;
  if (!followsDescription || review.description.trim() === '') return message;
  return defaultMessage(review, landing.strategy ?? 'squash');
}

/** Writes the commit that a branch at `head` would move to. A `Conflict` says why there is none. */
export async function buildCommit(
  ctx: Context,
  depot: Depot,
  review: Review,
  request: CommitRequest & { head: string },
): Promise<string> {
  const { head, landing } = request;
  const message = messageFor(review, request);
  const squash = await squashOnto(depot, headVersion(review), head);
  if (!squash) throw new Conflict(`${review.branch} already has everything in this review.`);
  if ('conflicts' in squash) {
    throw new Conflict(await conflictMessage(depot, review, { head, files: squash.conflicts }));
  }

  await checkAllShown(depot, review, head);

  const { tree, parents, replaced } = squash;
  const { strategy = 'squash' } = landing;
  if (strategy !== 'squash') {
    return buildKeepingCommits(ctx, depot, review, { strategy, head, tree, message });
  }

  const { author, emails } = await creditFor(ctx, review, replaced, signedIn(ctx.actor));
  const folded = await foldedCommits(depot, review);
  const full = squashMessage(message, [...replaced, ...folded], emails);
  const [tip] = replaced;
  const fits =
    replaced.length === 1 &&
    `${parents}` === `${tip.parents}` &&
    author === tip.signature &&
    full === tip.message &&
    tree === (await depot.treeOf(tip.id));
  // Reusing the pushed commit keeps its signature, and its author's next pull is a fast-forward.
  if (fits && !(await findSubmitted(ctx, review.depot, tip.id))) return tip.id;

  return depot.writeCommit({
    tree,
    parents,
    author,
    committer: identityOf(await loadUser(ctx, signedIn(ctx.actor))),
    message: full,
  });
}

/** Moves a review's branch from `base` to `commit`. The caller has checked its requirements. */
export async function landCommit(
  ctx: Context,
  writer: DepotWriter,
  review: Review,
  { base, commit, landing }: { base: string; commit: string; landing: Landing },
): Promise<void> {
  const { branch } = review;
  const known = [...(await writer.depot.branches()).values()];
  const submission: DepotWrite = {
    moves: [{ pointer: { kind: 'branch', name: branch }, from: base, to: commit }],
    outcomes: [{ kind: 'submitted', data: { heads: [{ branch, commit }], known } }],
  };
  await writer.apply([await planLanding(ctx, review, { base, commit }, landing), submission]);
}

export type CommitFailure = Pick<CommitStatus, 'error' | 'url'> & Pick<Review, 'queueFailures'>;

/** Ends a commit that is under way or queued, and shows why on the review. */
export function failCommit(
  tx: Transaction,
  review: Review,
  { queueFailures = [], ...why }: CommitFailure,
): Promise<Review> | Review {
  if (review.commitStatus?.status !== 'Committing') return review;
  const { committer, start } = review.commitStatus;
  const commitStatus = { status: 'Failed', committer, start, end: now(), ...why } as const;
  const failed = { ...review, commitStatus, queueFailures, commitWhenReady: null };
  return saveReview(tx, review, failed, { kind: 'commitFailed' });
}
