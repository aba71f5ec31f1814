// When a branch is deleted or renamed, its open reviews go on with another.
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { can } from '../../../access/policy.ts';
import { type Context, creditedTo, unrestricted } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import type { DepotWriter } from '../../repositories/index.ts';
import { branchesWithOpenReviews, IN_TAB, saveReview, transactOnReview } from '../reviews/index.ts';
import { planRetarget } from './retarget.ts';

/** Null where the branch does not exist. */
export interface BranchMove {
  branch: string;
  from: string | null;
  to: string | null;
}

/**
 * The branch that the same push or fetch created at its commit. An existing branch there may be
 * unrelated.
 */
async function findNewName(
  { depot }: DepotWriter,
  lastHead: string,
  moves: readonly BranchMove[],
): Promise<string | null> {
  const created = moves.filter(({ from }) => from === null);
  const same = created.find(({ to }) => to === lastHead);
  if (same) return same.branch;
  for (const { branch, to } of created) {
    if (to && (await depot.contains(to, lastHead))) return branch;
  }
  return null;
}

async function retarget(
  ctx: Context,
  writer: DepotWriter,
  review: Review,
  branch: string,
): Promise<string> {
  const mover = creditedTo(ctx, ctx.actor.id ?? review.author);
  try {
    await writer.apply(await planRetarget(mover, writer, review, branch));
    return `Review ${review.id} was for ${review.branch}, and is now for ${branch}.`;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return `Review ${review.id} needs another target branch. Choose it on its page. ${error.message}`;
  }
}

function renameSource(ctx: Context, id: number, name: string): Promise<Review> {
  return transactOnReview(unrestricted(ctx), id, (tx, review) =>
    saveReview(tx, review, { ...review, source: { kind: 'branch', name } }, { kind: 'drifted' }),
  );
}

/** Runs after the moves are made, and returns lines for the pusher. */
export async function followDeletedBranches(
  ctx: Context,
  writer: DepotWriter,
  moves: readonly BranchMove[],
): Promise<string[]> {
  const open = { depot: writer.info.name, pending: true, ...IN_TAB.opened };
  const messages: string[] = [];
  const deleted = moves.flatMap(({ branch, to }) => (to === null ? branch : []));
  if (deleted.length === 0) return messages;
  const targets = await branchesWithOpenReviews(ctx, writer.info.name, deleted);
  const sources = await ctx.db.reviews.distinct('source', {
    ...open,
    'source.name': { $in: deleted },
  });
  const concerned = new Set([...targets, ...sources.map((source) => source?.name)]);
  for (const { branch, from, to } of moves) {
    if (to !== null || from === null || !concerned.has(branch)) continue;
    const aimed = await ctx.db.reviews.find({ ...open, branch }, { sort: { id: 1 } });
    const following = await ctx.db.reviews.find({
      ...open,
      'source.name': branch,
      'source.kind': 'branch',
    });
    if (aimed.length + following.length === 0) continue;

    const newName = await findNewName(writer, from, moves);
    for (const { id } of following) if (newName) await renameSource(ctx, id, newName);
    for (const review of aimed) {
      const message = await retarget(ctx, writer, review, newName ?? writer.info.defaultBranch);
      if (can(ctx.actor, 'review.view', review)) messages.push(message);
    }
  }
  return messages;
}
