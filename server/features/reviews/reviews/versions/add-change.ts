import type { Change } from '../../../../../models/contracts/repositories/changes.ts';
import type { AddMode, Review } from '../../../../../models/contracts/reviews/reviews.ts';
import { placeName } from '../../../../../models/rules/repositories/depot-path.ts';
import { headVersion } from '../../../../../models/rules/reviews/reviews.ts';
import {
  coAuthorIn,
  creditsOf,
  withTrailers,
} from '../../../../../models/rules/reviews/trailers.ts';
import { authorize } from '../../../../access/policy.ts';
import { type Context, unrestricted } from '../../../../core/context.ts';
import { Conflict, invalidField } from '../../../../core/errors.ts';
import type { Depot } from '../../../../depot/depot.ts';
import {
  type DepotWrite,
  loadChange,
  type OpenDepot,
  proposeChange,
  shelve,
  writeDepot,
} from '../../../repositories/index.ts';
import { findReview, loadReview } from '../queries.ts';
import { commitsOfVersion } from '../squash.ts';
import { checkHasAllWork } from './missing-work.ts';
import { planVersion } from './plans.ts';

/** A change belongs to one review at most. */
export async function checkUnreviewed(ctx: Context, field: string, { id }: Change): Promise<void> {
  const { review } = await loadChange(unrestricted(ctx), id);
  if (review === null) return;
  const name = (await findReview(ctx, review)) ? `review ${review}` : 'a review';
  throw invalidField(field, `Change ${id} is already in ${name}.`);
}

/** The head version, with the files that the change has too put back as they were before it. */
async function withoutOverlap(depot: Depot, review: Review, change: Change): Promise<string> {
  const head = headVersion(review);
  const theirs = await depot.changedFiles(change.base, change.commit);
  const own = await depot.changedFiles(head.base, head.commit);
  const touched = new Set(own.flatMap(({ path, fromPath }) => [path, fromPath ?? path]));

  const restored = new Map<string, Buffer | null>();
  for (const path of theirs.flatMap((file) => [file.path, file.fromPath ?? file.path])) {
    if (!touched.has(path)) continue;
    const before = change.base && (await depot.fileAt(change.base, path));
    restored.set(path, before ? await depot.content(before.id) : null);
  }
  if (restored.size === 0) return head.commit;
  const author = { name: change.authorName, email: change.authorEmail };
  const tree = await depot.writeTree(head.commit, restored);
  return depot.writeCommit({
    tree,
    parents: [head.commit],
    author,
    committer: author,
    message: '',
  });
}

/** A commit on top of the head version, in which the change wins where both have a file. */
async function appendCommit(depot: Depot, review: Review, change: Change): Promise<string> {
  const onto = await withoutOverlap(depot, review, change);
  const merged = await depot.merge({ base: change.base ?? onto, onto, change: change.commit });
  if ('conflicts' in merged) {
    throw new Conflict(
      `Change ${change.id} and the review start from different states of ${merged.conflicts.join(', ')}. Rebase the older one first.`,
    );
  }
  const author = { name: change.authorName, email: change.authorEmail };
  const parents = [headVersion(review).commit];
  const others = creditsOf(await commitsOfVersion(depot, change)).filter(
    (trailer) => coAuthorIn(trailer) !== author.email.toLowerCase(),
  );
  const message = withTrailers(change.description, others);
  return depot.writeCommit({ tree: merged.tree, parents, author, committer: author, message });
}

/** Only a commit that the review's own branch has can commit the review. */
export async function isOnTarget(
  { depot }: OpenDepot,
  { branch }: Review,
  { commit }: Change,
): Promise<boolean> {
  const head = (await depot.branches()).get(branch);
  return head !== undefined && depot.contains(head, commit);
}

/**
 * Plans a change as a review's next version, alone or appended. No writes if nothing would differ.
 */
export async function planAddition(
  ctx: Context,
  open: OpenDepot,
  review: Review,
  { change, mode, replaces }: { change: Change; mode: AddMode; replaces?: boolean },
): Promise<DepotWrite[]> {
  // Commits that are already on the branch cannot be refused.
  const commits =
    change.status === 'pending' && !replaces && (await commitsOfVersion(open.depot, change));
  const origin = { addChangeMode: mode, source: change.id };
  if (mode === 'replace') {
    const plan = await planVersion(ctx, review, { change, commits: [] }, origin);
    if (plan && commits) await checkHasAllWork(ctx, review, { change, commits });
    return plan ? [plan] : [];
  }
  if (change.status !== 'pending' || !review.pending) {
    throw new Conflict('Only a pending change can be appended, and only to a pre-commit review.');
  }
  const proposed = await proposeChange(
    ctx,
    open,
    review.branch,
    await appendCommit(open.depot, review, change),
  );
  const plan = await planVersion(ctx, review, proposed, origin);
  // The result stands on the head version, but has the change's text where both have a file.
  if (plan && commits) await checkHasAllWork(ctx, review, { change: proposed.change, commits });
  return plan ? [shelve(proposed.change), plan] : [];
}

export async function addChange(
  ctx: Context,
  id: number,
  changeId: number,
  mode: AddMode,
): Promise<Review> {
  const { depot, author } = await loadReview(ctx, id);
  authorize(ctx.actor, 'review.addChange', { depot, author });
  if (await findReview(ctx, changeId)) {
    throw invalidField('changeId', `${changeId} is a review, not a change.`);
  }

  await writeDepot(ctx, depot, async (writer) => {
    const review = await loadReview(ctx, id);
    const change = await loadChange(ctx, changeId);
    await checkUnreviewed(ctx, 'changeId', change);
    const fits =
      change.depot === depot &&
      (change.status === 'pending'
        ? change.branch === review.branch
        : await isOnTarget(writer, review, change));
    if (!fits) {
      throw invalidField('changeId', `Change ${changeId} is not on ${placeName(review)}.`);
    }
    const writes = await planAddition(ctx, writer, review, { change, mode });
    if (writes.length === 0) {
      throw invalidField('changeId', `Change ${changeId} differs in nothing from the review.`);
    }
    await writer.apply(writes);
  });
  return loadReview(unrestricted(ctx), id);
}
