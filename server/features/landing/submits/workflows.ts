// The workflow rules on what reaches a branch by a push or from the editor.

import type { Workflow } from '../../../../models/contracts/automation/workflows.ts';
import { withBypass } from '../../../../models/rules/automation/branch-demands.ts';
import { decideRule, isExempt } from '../../../../models/rules/automation/workflows.ts';
import { findKeyword } from '../../../../models/rules/reviews/descriptions.ts';
import { can, signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import type { DepotWrite } from '../../repositories/index.ts';
import { checkNotEnded, workflowRefusal } from '../../reviews/index.ts';
import {
  type Arrival,
  arrivalsOf,
  lackOf,
  nameOf,
  type Reviewed,
  type Submit,
  wayToReview,
} from './arrivals.ts';
import { checkNewBranch } from './new-branch.ts';

function isBound({ actor: { directory, id } }: Context): boolean {
  const hasRules = ({ rules }: Workflow): boolean =>
    [rules.without_review, rules.with_review, rules.update].some((rule) => rule !== 'no_checking');
  return [...directory.workflows.values()].some(hasRules) && !isExempt(directory, id);
}

async function checkReviewed(
  ctx: Context,
  submit: Submit,
  arrival: Arrival,
  reviewed: Reviewed,
): Promise<void> {
  const { review, hasSameFiles } = reviewed;
  if (!(hasSameFiles && review.state === 'approved')) checkNotEnded(ctx, review);
  const { value, workflow } = decideRule('with_review', ctx.actor.directory, arrival.affected);
  const lack = value === 'no_checking' ? null : await lackOf(ctx, submit, arrival, reviewed);
  if (!lack) return;
  const advice = `${nameOf(submit, arrival.commit)} is in review ${review.id}, which ${lack}.`;
  throw workflowRefusal(ctx, workflow, 'commits whose review is not approved', advice);
}

/** Returns whether the commit is to get a review once it is on the branch. */
function checkUnreviewed(ctx: Context, submit: Submit, { commit, affected }: Arrival): boolean {
  const { branch, from } = submit;
  const { value, workflow } = decideRule('without_review', ctx.actor.directory, affected);
  if (value === 'reject') {
    const wayOut = from
      ? wayToReview(submit)
      : `Create ${branch} at a commit that a branch has, then push to refs/for/${branch}. An administrator makes the first branch of an empty depot.`;
    const advice = `${nameOf(submit, commit)} has none. ${wayOut}`;
    throw workflowRefusal(ctx, workflow, 'commits without a review', advice);
  }
  if (value === 'auto_create' && findKeyword(commit.message)?.kind === 'wip') {
    const advice = `It reviews every commit, so take #wip out of ${nameOf(submit, commit)}.`;
    throw workflowRefusal(ctx, workflow, 'work in progress', advice);
  }
  return value === 'auto_create';
}

/**
 * Refuses a move of a branch that a workflow forbids, and plans the reviews that one asks for.
 * `bypass` is the reason, if the move has gone past the branch's rules.
 */
export async function checkWorkflows(
  ctx: Context,
  submit: Submit,
  bypass: string | null,
): Promise<DepotWrite[]> {
  if (!isBound(ctx)) return [];
  if (submit.from === null) {
    // A depot's first branch cannot have had reviews, since a review needs a branch.
    const isFirst = (await ctx.app.depots.open(submit.depot).branches()).size === 0;
    if (can(ctx.actor, 'depot.manage') && isFirst) return [];
    await checkNewBranch(ctx, submit, submit.to);
  }
  const due: string[] = [];
  for await (const arrival of arrivalsOf(ctx, submit)) {
    const { reviewed } = arrival;
    if (reviewed) {
      const { review: stored } = reviewed;
      const review = bypass ? withBypass(stored, signedIn(ctx.actor), bypass) : stored;
      await checkReviewed(ctx, submit, arrival, { ...reviewed, review });
    } else if (checkUnreviewed(ctx, submit, arrival)) due.unshift(arrival.commit.id);
  }
  const data = { branch: submit.branch, commits: due };
  return due.length > 0 ? [{ moves: [], outcomes: [{ kind: 'reviewsDue', data }] }] : [];
}
