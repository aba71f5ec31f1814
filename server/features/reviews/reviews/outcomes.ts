import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { Outcomes } from '../../../../models/db/records.ts';
import { mentionsIn } from '../../../../models/rules/comments/mentions.ts';
import { withHolds } from '../../../../models/rules/people/privacy.ts';
import { keepsCommits } from '../../../../models/rules/reviews/kept-commits.ts';
import {
  withMoreReviewers,
  withOwnedFiles,
  withProjects,
} from '../../../../models/rules/reviews/reviewers.ts';
import { headVersion, withCommit, withVersion } from '../../../../models/rules/reviews/reviews.ts';
import { withState } from '../../../../models/rules/reviews/transitions.ts';
import { freshTurns } from '../../../../models/rules/reviews/turns.ts';
import { changeWork } from '../../../access/work-changes.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import { eraseTopicsOf } from '../../../core/erasure.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import { findAffected, findHolders } from '../../people/index.ts';
import {
  cleanUpChanges,
  creditChange,
  findSubmitted,
  linkCommitsToReview,
  linkToReview,
  ownerOf,
  replaceChange,
} from '../../repositories/index.ts';
import { holdersBeneath, holdersOfSource } from './holds.ts';
import { recount } from './lists/counts.ts';
import { pathsOfVersion } from './lists/paths.ts';
import { resolveMentions, withDescription } from './mentions.ts';
import { findOwnersOfMerge } from './merge-paths.ts';
import { loadReview } from './queries.ts';
import { commitsOfVersion } from './squash.ts';
import { saveReview, withoutShutOut } from './store.ts';

function heldBy(review: Review, holders: readonly string[]): Review {
  return { ...review, projects: withHolds(review.projects, holders, review.author) };
}

export async function recordReviewAdded(
  ctx: Context,
  { review: planned }: Outcomes['reviewAdded'],
): Promise<FinalStep> {
  const version = headVersion(planned);
  const projects = await findAffected(ctx, planned, version);
  const paths = await pathsOfVersion(ctx, planned.depot, version);
  const mentioned = await resolveMentions(ctx, { projects }, mentionsIn(planned.description));
  const owned = await findOwnersOfMerge(ctx, planned);
  const withReviewers = withProjects(
    withOwnedFiles(withMoreReviewers({ ...planned, paths }, mentioned), owned),
    projects,
    ctx.actor.directory,
  );
  const turns = freshTurns(withReviewers, 'asked', { by: ctx.actor.id, time: version.time });
  const holders = [
    ...(await findHolders(ctx, planned, version)),
    ...(await holdersOfSource(ctx, planned)),
  ];

  return async (tx) => {
    const held = heldBy(withReviewers, [...holders, ...(await holdersBeneath(tx, withReviewers))]);
    const review = { ...held, turns: await withoutShutOut(tx, held, turns) };
    await tx.db.reviews.insert(review);
    await recount(tx, null, review);
    await linkToReview(tx, version.change, review.id);
    await tx.record({ type: 'review.added', data: { review } });
  };
}

export async function recordVersionAdded(
  ctx: Context,
  { review: id, version, description, narrowed, target }: Outcomes['versionAdded'],
): Promise<FinalStep> {
  const next = withVersion({ ...(await loadReview(ctx, id)), ...target }, version, false);
  const projects = await findAffected(ctx, next, version);
  const paths = await pathsOfVersion(ctx, next.depot, version);
  const owned = await findOwnersOfMerge(ctx, next);
  // A release covers the work so far, so a released review is held again only if its files change.
  const holders =
    headVersion(next).difference === 1 || !next.projects.some(({ released }) => released)
      ? [...(await findHolders(ctx, next, version)), ...(await holdersOfSource(ctx, next))]
      : [];
  return async (tx) => {
    const current = await loadReview(tx, id);
    const extended = withVersion(
      { ...current, ...target, paths },
      version,
      tx.app.settings.reviews.unapprove_modified,
    );
    const withOwners = extended.pending ? withOwnedFiles(extended, owned) : extended;
    const placed = heldBy(withProjects(withOwners, projects, tx.actor.directory), holders);
    const review = await withDescription(tx, placed, description ?? placed.description);
    if (narrowed) await replaceChange(tx, narrowed);
    await linkToReview(tx, version.change, id);
    if (version.source) await linkToReview(tx, version.source, id);
    await saveReview(tx, current, review, { kind: 'versionAdded' });
  };
}

export function recordReviewRemoved(
  _ctx: Context,
  { review: id, shelves }: Outcomes['reviewRemoved'],
): FinalStep {
  return async (tx) => {
    const review = await tx.db.reviews.findOne({ id });
    const projects = review?.projects ?? [];
    await tx.db.reviews.delete({ id });
    await recount(tx, review, null);
    await eraseTopicsOf(tx, id, shelves);
    await changeWork(tx, { kind: 'erasure', reviews: [id] });
    await tx.record({ type: 'review.removed', data: { id, shelves, projects } });
  };
}

export function cleanUp(tx: Transaction, { versions }: Review): Promise<void> {
  const ids = versions.flatMap(({ change, source }) => [change, source ?? change]);
  return cleanUpChanges(tx, ids);
}

export async function recordReviewCommitted(
  ctx: Context,
  {
    review: id,
    version,
    approves,
    fixes,
    cleanup,
    passes,
    strategy = 'squash',
  }: Outcomes['reviewCommitted'],
  depot: string,
): Promise<FinalStep> {
  const kept = keepsCommits(strategy)
    ? await commitsOfVersion(ctx.app.depots.open(depot), version)
    : [];
  return async (tx) => {
    const change = await findSubmitted(tx, depot, version.commit);
    if (!change) throw new Error(`The commit ${version.commit} has no change number.`);
    const current = await loadReview(tx, id);
    const needsApproval = approves && current.state !== 'approved';
    const approved = needsApproval ? withState(current, 'approved', version.user) : current;

    await linkToReview(tx, change.id, id);
    // Unlinked, a commit with `#review` in its message would start another review.
    if (kept.length > 1)
      await linkCommitsToReview(tx, { depot, commits: kept.map((one) => one.id) }, id);
    if (!(await ownerOf(tx, change))) await creditChange(tx, change.id, current.author);
    const review = withCommit(approved, { ...version, change: change.id });
    if (cleanup) await cleanUp(tx, current);
    await saveReview(tx, current, review, { kind: 'committed', fixes, passes });
  };
}
