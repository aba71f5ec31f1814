// The refusals that need none of a push's objects, and so come before Git stores any.
import type { Context } from '../../../core/context.ts';
import { BadRequest, Refusal } from '../../../core/errors.ts';
import type { Push, PushUpdate } from '../../../depot/depot.ts';
import { headOfBranch, type OpenDepot } from '../../repositories/index.ts';
import { loadReview } from '../../reviews/index.ts';
import { bypassIn, readProposal, unmetLimit } from './options.ts';
import { planTag, readPointers } from './plan-pointers.ts';
import { loadReviewIn } from './plan-proposals.ts';

/** Each check may run Git, so a push of more updates is left to its plan. */
const MAX_SCREENED = 10;

export function unknownTarget(): Refusal {
  return new BadRequest(
    'Push to a branch, a tag, refs/for/<branch>, refs/reviews/<id> or refs/shelve/<branch>, named in UTF-8.',
  );
}

async function checkUpdate(
  ctx: Context,
  open: OpenDepot,
  { options }: Push,
  update: PushUpdate,
): Promise<void> {
  const { target, to: tip } = update;
  if (target.kind === 'notes') return;
  if (target.kind === 'branch') bypassIn(options);
  else if (target.kind === 'tag') {
    planTag(ctx, open, await readPointers(open.depot, [update]), target.name, update);
  } else if (target.kind === 'unknown' || tip === null) throw unknownTarget();
  else {
    const { parent } = await readProposal(ctx, tip, options);
    if (parent !== null && target.kind === 'for') await loadReview(ctx, parent);
    if (target.kind === 'review') await loadReviewIn(ctx, open, target.id);
    else await headOfBranch(open, target.name);
  }
}

function reasonOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/** A reason for each update, or null if any of them may be accepted. */
export async function screenPush(
  ctx: Context,
  open: OpenDepot,
  push: Push,
): Promise<string[] | null> {
  const forAll =
    unmetLimit(ctx, push.options) ?? (await ctx.app.disks.checkRoom('pushes').catch(reasonOf));
  if (forAll) return push.updates.map(() => forAll);
  if (push.updates.length > MAX_SCREENED) return null;

  const reasons: string[] = [];
  for (const update of push.updates) {
    const reason = await checkUpdate(ctx, open, push, update).catch(reasonOf);
    if (!reason) return null;
    reasons.push(reason);
  }
  return reasons;
}
