import type { Strategy } from '../../../../models/contracts/repositories/strategies.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { strategyOf } from '../../../../models/rules/landing/strategies.ts';
import { describeCommits } from '../../../../models/rules/reviews/descriptions.ts';
import { keepsCommits } from '../../../../models/rules/reviews/kept-commits.ts';
import { namingFiles } from '../../../../models/rules/reviews/merge-conflicts.ts';
import { headVersion, isLanding, tabOf } from '../../../../models/rules/reviews/reviews.ts';
import { isPushedByCommit } from '../../../../models/rules/reviews/stacks.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { deniedAmong } from '../../../access/visibility.ts';
import { type Context, unrestricted } from '../../../core/context.ts';
import { Conflict, Refusal } from '../../../core/errors.ts';
import type { Depot, Identity } from '../../../depot/depot.ts';
import { identityOf, loadUser } from '../../people/index.ts';
import { headOfBranch, proposeChange, shelve, writeDepot } from '../../repositories/index.ts';
import {
  loadReview,
  planVersion,
  replayOnto,
  type Squash,
  squashMessage,
  squashOnto,
} from '../reviews/index.ts';
import { crediting } from './crediting.ts';
import { rebaseTarget } from './rebase-target.ts';
import { findAbove } from './retarget.ts';

export function checkUpdatable(review: Review, seen?: number): void {
  const { id, versions } = review;
  if (!review.pending) throw new Conflict(`Review ${id} is already committed.`);
  if (isLanding(review)) throw new Conflict(`Review ${id} is being committed.`);
  if (tabOf(review) === 'closed') {
    throw new Conflict(`Review ${id} is ${review.state}. Reopen it first.`);
  }
  if (seen !== undefined && seen !== versions.length) {
    throw new Conflict(`The review is now at version ${versions.length}. Look at that first.`);
  }
}

/** An author always sees their review, so it must not take in the later work of a hidden parent. */
export async function checkSeesParent(ctx: Context, { id, parent, author }: Review): Promise<void> {
  const below = parent?.status === 'open' && (await ctx.db.reviews.findOne({ id: parent.id }));
  if (!below || (await deniedAmong(ctx, below, [author])).length === 0) return;
  throw new Conflict(
    `Review ${id} builds on work that is now private. Update it once that is committed, or ask that project's owners to release it.`,
  );
}

export function targetName({ parent, branch }: Review): string {
  return parent?.status === 'open' ? 'the commits that it builds on' : branch;
}

/** The command that pushes an update from a clone. */
export function pushCommand(review: Review): string {
  return review.parent?.status === 'open' && isPushedByCommit(review)
    ? `git push -o stack origin HEAD:refs/for/${review.branch}`
    : `git push origin HEAD:refs/reviews/${review.id}`;
}

/** One commit by the author of the first that it replaces, with all their messages. */
export function writeSquash(
  depot: Depot,
  { tree, parents, replaced }: Squash,
  committer: Identity,
  coAuthors: readonly Identity[] = [],
): Promise<string> {
  const [first] = replaced;
  const message = squashMessage(describeCommits(replaced), replaced, [first.author.email]);
  return depot.writeCommit({
    tree,
    parents,
    author: first.signature,
    committer,
    changeId: first.changeId,
    message: crediting(message, coAuthors, first.author),
  });
}

/**
 * The head version's commits on `onto`. If they cannot be replayed and would be squashed anyway,
 * they become one, with its author and all its messages.
 */
async function commitOnto(
  ctx: Context,
  depot: Depot,
  review: Review,
  { onto, strategy }: { onto: string; strategy: Strategy },
): Promise<string> {
  const { id } = review;
  const target = targetName(review);
  const version = headVersion(review);
  if (version.base === null || version.base === onto) {
    throw new Conflict(`Review ${id} is already up to date with ${target}.`);
  }

  const squash = await squashOnto(depot, version, onto);
  if (!squash) throw new Conflict(`Everything in review ${id} is already in ${target}.`);
  const push = pushCommand(review);
  if ('conflicts' in squash) {
    throw new Conflict(
      `Review ${id} conflicts with ${target} in ${namingFiles(squash.conflicts)}. Resolve that on its page, or rebase it in your clone and run: ${push}`,
    );
  }
  const { tree, parents } = squash;
  const committer = identityOf(await loadUser(ctx, signedIn(ctx.actor)));
  const replay =
    parents.length > 1
      ? { obstacle: 'it merges another branch' }
      : await replayOnto(depot, version, { onto, tree, committer });
  if ('tip' in replay) return replay.tip;
  if (keepsCommits(strategy)) {
    throw new Conflict(
      `Review ${id} cannot keep its commits on ${target}: ${replay.obstacle}. Update it in your clone, then run: ${push}`,
    );
  }
  return writeSquash(depot, squash, committer);
}

/** Gives a review a new version: the same change, on what it should stand on now. */
export async function rebaseReview(
  ctx: Context,
  id: number,
  seen?: number,
  chosen?: Strategy,
): Promise<Review> {
  const { depot } = await loadReview(ctx, id);
  authorize(ctx.actor, 'review.update', { depot });

  await writeDepot(ctx, depot, async (writer) => {
    const review = await loadReview(ctx, id);
    checkUpdatable(review, seen);
    await checkSeesParent(ctx, review);
    const head = await headOfBranch(writer, review.branch);
    const onto = await rebaseTarget(ctx, review, head);
    const strategy = chosen ?? strategyOf(review, ctx.actor.directory);
    const tip = await commitOnto(ctx, writer.depot, review, { onto, strategy });
    const floor = onto === head ? undefined : onto;
    const proposed = await proposeChange(ctx, writer, review.branch, tip, { floor });
    const plan = await planVersion(ctx, review, proposed, { via: 'update' });
    if (plan) await writer.apply([shelve(proposed.change), plan]);
  });
  return loadReview(unrestricted(ctx), id);
}

/** Updates the reviews that are built on one. Any that cannot follow stays as it is, and says why. */
export async function rebaseAbove(ctx: Context, id: number): Promise<void> {
  const everyone = unrestricted(ctx);
  for (const above of await findAbove(everyone, await loadReview(everyone, id))) {
    await rebaseReview({ ...ctx, requestKey: null }, above.id).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
    });
  }
}
