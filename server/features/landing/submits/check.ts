// The workflow rules on what reaches a branch by a push or from the editor.

import type { Workflow } from '../../../../models/contracts/automation/workflows.ts';
import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { decideRule, isExempt } from '../../../../models/rules/automation/workflows.ts';
import type { BranchRef } from '../../../../models/rules/repositories/depot-path.ts';
import { findKeyword, splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { withMergeProjects } from '../../../../models/rules/reviews/reviewers.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { can } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import type { Commit, Depot, Span } from '../../../depot/depot.ts';
import { findAffected } from '../../people/index.ts';
import type { DepotWrite } from '../../repositories/index.ts';
import { checkNotEnded, commitsById, digestOf, workflowRefusal } from '../../reviews/index.ts';
import { verdictsOn } from '../queue/index.ts';
import { checkNewBranch } from './new-branch.ts';
import { unmetForPush } from './unmet.ts';

const TITLE_LENGTH = 40;

export interface Submit extends BranchRef {
  /** Null for a new branch. */
  from: string | null;
  to: string;
}

function isBound({ actor: { directory, id } }: Context): boolean {
  const hasRules = ({ rules }: Workflow): boolean =>
    [rules.without_review, rules.with_review, rules.update].some((rule) => rule !== 'no_checking');
  return [...directory.workflows.values()].some(hasRules) && !isExempt(directory, id);
}

/** A new branch brings only what no other has. */
async function newCommits(depot: Depot, { from, to }: Submit): Promise<Map<string, Commit>> {
  const excluding = from ? [from] : [...(await depot.branches()).values()];
  return commitsById(depot, { heads: [to], excluding });
}

/**
 * The branch's own commits that a merge takes as its second parent. The merge can drop their
 * changes, and its own diff would not show that.
 */
async function overruledBy(depot: Depot, from: string, { base, commit }: Span): Promise<Span[]> {
  const before = base && (await depot.commonAncestor(from, base));
  const after = before === from ? from : await depot.commonAncestor(from, commit);
  return after && after !== before ? [{ base: before, commit: after }] : [];
}

function spanOf({ id, parents }: Commit): Span {
  return { base: parents[0] ?? null, commit: id };
}

function nameOf({ id, message }: Commit): string {
  return `${id.slice(0, 7)} ("${truncate(splitDescription(message).title, TITLE_LENGTH)}")`;
}

interface Reviewed {
  review: Review;
  /** The commits after this one, up to the one in question, are the review's. */
  base: string | null;
  hasSameFiles: boolean;
}

/** The review that has this very commit as a version, or that its message names. */
async function findReviewOf(
  ctx: Context,
  { depot, branch }: Submit,
  commit: Commit,
): Promise<Reviewed | null> {
  const own = await ctx.db.reviews.findOne(
    { depot, branch, pending: true, 'versions.commit': commit.id },
    { sort: { id: -1 } },
  );
  const version = own?.versions.findLast((one) => one.commit === commit.id);
  if (own && version) {
    return {
      review: own,
      base: version.base,
      hasSameFiles: version.digest === headVersion(own).digest,
    };
  }
  const keyword = findKeyword(commit.message, false);
  const id = keyword?.kind === 'update' ? keyword.review : 0;
  const named = await ctx.db.reviews.findOne({ id, depot, branch });
  // A review that is hidden from the pusher would never get the commit.
  const isKnown = named && can(ctx.actor, 'review.view', named);
  if (!isKnown) return null;
  const span = spanOf(commit);
  const files = await ctx.app.depots.open(depot).changedFiles(span.base, span.commit);
  const hasSameFiles = named.pending && digestOf(files) === headVersion(named).digest;
  return { review: named, base: span.base, hasSameFiles };
}

async function lackOf(
  ctx: Context,
  commit: Commit,
  { review, hasSameFiles }: Reviewed,
  affected: Affected[],
): Promise<string | null> {
  if (review.state !== 'approved') return 'is not approved. Have it approved first';
  if (!hasSameFiles) {
    return `was approved with other content. Push this to refs/reviews/${review.id} for another look`;
  }
  const unmet = unmetForPush(ctx, review, affected);
  if (unmet) return `cannot be committed yet: ${unmet}`;

  const placed = withMergeProjects(review, affected, ctx.actor.directory);
  const verdicts = await verdictsOn(ctx, placed, { commit: commit.id, entry: null });
  if (verdicts.every(({ status }) => status === 'pass')) return null;
  return 'has a blocking test that has not passed on this very tree. Commit it in Waggle, which tests it first';
}

async function checkReviewed(
  ctx: Context,
  commit: Commit,
  reviewed: Reviewed,
  affected: Affected[],
): Promise<void> {
  const { review, hasSameFiles } = reviewed;
  if (!(hasSameFiles && review.state === 'approved')) checkNotEnded(ctx, review);
  const { value, workflow } = decideRule('with_review', ctx.actor.directory, affected);
  const lack = value === 'no_checking' ? null : await lackOf(ctx, commit, reviewed, affected);
  if (!lack) return;
  const advice = `${nameOf(commit)} is in review ${review.id}, which ${lack}.`;
  throw workflowRefusal(ctx, workflow, 'commits whose review is not approved', advice);
}

/** Returns whether the commit is to get a review once it is on the branch. */
function checkUnreviewed(
  ctx: Context,
  { branch, from }: Submit,
  commit: Commit,
  affected: Affected[],
): boolean {
  const { value, workflow } = decideRule('without_review', ctx.actor.directory, affected);
  if (value === 'reject') {
    const wayOut = from
      ? `Shelve it for review, or run: git push origin HEAD:refs/for/${branch}`
      : `Create ${branch} at a commit that a branch has, then push to refs/for/${branch}. An administrator makes the first branch of an empty depot.`;
    const advice = `${nameOf(commit)} has none. ${wayOut}`;
    throw workflowRefusal(ctx, workflow, 'commits without a review', advice);
  }
  if (value === 'auto_create' && findKeyword(commit.message)?.kind === 'wip') {
    const advice = `It reviews every commit, so take #wip out of ${nameOf(commit)}.`;
    throw workflowRefusal(ctx, workflow, 'work in progress', advice);
  }
  return value === 'auto_create';
}

/**
 * Refuses a move of a branch that a workflow forbids, and plans the reviews that one asks for.
 * Each commit is judged by itself, so none can hide behind a later one that undoes it.
 */
export async function planSubmitChecks(ctx: Context, submit: Submit): Promise<DepotWrite[]> {
  if (!isBound(ctx)) return [];
  const depot = ctx.app.depots.open(submit.depot);
  if (submit.from === null) {
    // A depot's first branch cannot have had reviews, since a review needs a branch.
    if (can(ctx.actor, 'depot.manage') && (await depot.branches()).size === 0) return [];
    await checkNewBranch(ctx, submit, submit.to);
  }
  const due: string[] = [];
  const commits = await newCommits(depot, submit);

  let commit = commits.get(submit.to);
  while (commit) {
    const reviewed = await findReviewOf(ctx, submit, commit);
    const span = { ...spanOf(commit), ...(reviewed && { base: reviewed.base }) };
    const isMerge = commit.parents.length > 1;
    const overruled = isMerge && submit.from ? await overruledBy(depot, submit.from, span) : [];
    const affected = await findAffected(ctx, submit, span, ...overruled);
    if (reviewed) {
      const hasSameFiles = reviewed.hasSameFiles && overruled.length === 0;
      await checkReviewed(ctx, commit, { ...reviewed, hasSameFiles }, affected);
    } else if (checkUnreviewed(ctx, submit, commit, affected)) due.unshift(commit.id);
    commits.delete(commit.id);
    // A review covers nothing below its base, which need not be among its first parents.
    commit = commits.get(span.base ?? '');
  }
  const data = { branch: submit.branch, commits: due };
  return due.length > 0 ? [{ moves: [], outcomes: [{ kind: 'reviewsDue', data }] }] : [];
}
