// Predicts what the projects and workflows would decide about a change, without changing anything.

import type { Reviewer } from '../../../../models/contracts/people/principals.ts';
import type { AffectedMap } from '../../../../models/contracts/people/projects.ts';
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { demandsOn } from '../../../../models/rules/automation/branch-demands.ts';
import { decideRule, endedBy, isExempt } from '../../../../models/rules/automation/workflows.ts';
import { newDefaultReviewers } from '../../../../models/rules/people/projects.ts';
import { findKeyword } from '../../../../models/rules/reviews/descriptions.ts';
import { withMergeProjects } from '../../../../models/rules/reviews/reviewers.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { knowsProject, presentProjects } from '../../../access/visibility.ts';
import type { Context } from '../../../core/context.ts';
import { findAffected } from '../../people/index.ts';
import { loadChange } from '../../repositories/index.ts';
import { digestOf, findReview } from '../../reviews/index.ts';
import { unmetForPush } from './unmet.ts';

export interface Reach {
  projects: AffectedMap;
  defaultReviewers: Reviewer[];
}

/** `enforced` asks for a review and its approval, `strict` for the same files too. */
export type CheckType = 'enforced' | 'strict' | 'shelve';

export interface Verdict {
  status: 'OK' | 'NO_REVIEW' | 'NO_APPROVED_REVIEW' | 'NOT_SAME_CONTENT' | 'NO_REVISION';
  reason?: string;
}

const OK: Verdict = { status: 'OK' };

/** A change's projects and workflow, leaving out projects that the actor may not know of. */
export async function reachOfChange(ctx: Context, id: number): Promise<Reach> {
  const change = await loadChange(ctx, id);
  const affected = await findAffected(ctx, change, change);
  const known = affected.filter((project) => knowsProject(ctx.actor, project.id));
  return {
    projects: presentProjects(ctx.actor, known),
    defaultReviewers: newDefaultReviewers(ctx.actor.directory, [], known),
  };
}

async function reviewOf(ctx: Context, change: Change): Promise<Review | null> {
  const keyword = findKeyword(change.description, false);
  const id = change.review ?? (keyword?.kind === 'update' ? keyword.review : 0);
  const review = await findReview(ctx, id);
  return review?.depot === change.depot ? review : null;
}

async function hasSameFiles({ app }: Context, change: Change, review: Review): Promise<boolean> {
  const files = await app.depots.open(change.depot).changedFiles(change.base, change.commit);
  return digestOf(files) === headVersion(review).digest;
}

/** Whether the branch's rules and the workflows would let a user submit a change, or shelve it into its review. */
export async function judgeChange(
  ctx: Context,
  id: number,
  { type, user = ctx.actor.id }: { type: CheckType; user?: string | null },
): Promise<Verdict> {
  const { directory } = ctx.actor;
  const change = await loadChange(ctx, id);
  const isRuled = demandsOn(directory, change) !== null && user !== directory.onlyPerson;
  if (isExempt(directory, user) && !isRuled) return OK;
  const affected = await findAffected(ctx, change, change);
  const review = await reviewOf(ctx, change);
  if (!review) {
    const needsReview =
      isRuled || decideRule('without_review', directory, affected).value === 'reject';
    const isRefused = type !== 'shelve' && needsReview;
    return isRefused ? { status: 'NO_REVIEW', reason: `Change ${id} needs a review.` } : OK;
  }

  const isApproved = review.state === 'approved';
  const isSame = await hasSameFiles(ctx, change, review);
  const isUpdate = type === 'shelve' || !(isApproved && isSame);
  const endStates = ctx.app.settings.reviews.end_states;
  if (isUpdate && endedBy(review, directory, { user, endStates })) {
    return { status: 'NO_REVISION', reason: `Review ${review.id} takes no more versions.` };
  }
  const isChecked =
    isRuled || decideRule('with_review', directory, affected).value !== 'no_checking';
  if (type === 'shelve' || !isChecked) return OK;
  if (!isApproved) {
    return { status: 'NO_APPROVED_REVIEW', reason: `Review ${review.id} is not approved.` };
  }
  const unmet = unmetForPush(ctx, withMergeProjects(review, affected, directory), user ?? '');
  if (unmet) {
    return {
      status: 'NO_APPROVED_REVIEW',
      reason: `Review ${review.id} cannot be committed yet: ${unmet}.`,
    };
  }
  const reason = `Review ${review.id} was approved with other content.`;
  return type === 'strict' && !isSame ? { status: 'NOT_SAME_CONTENT', reason } : OK;
}
