// The commits that a push or a submit would add to a branch, each with its review.

import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { BranchRef } from '../../../../models/rules/repositories/depot-path.ts';
import { findKeyword, splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import { withMergeProjects, withOwnedFiles } from '../../../../models/rules/reviews/reviewers.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { shellWord } from '../../../../models/rules/shell.ts';
import { truncate } from '../../../../models/rules/truncate.ts';
import { can, signedIn } from '../../../access/policy.ts';
import type { Context } from '../../../core/context.ts';
import type { Commit, Depot, Span } from '../../../depot/depot.ts';
import { findAffected } from '../../people/index.ts';
import {
  commitsById,
  digestOf,
  findOwnedFiles,
  findVoteOnOtherCommits,
  withUndoneSpans,
} from '../../reviews/index.ts';
import { verdictsOn } from '../queue/index.ts';
import { unmetForPush } from './unmet.ts';

const TITLE_LENGTH = 40;

export interface Submit extends BranchRef {
  /** Null for a new branch. */
  from: string | null;
  to: string;
  /** It was saved in Waggle, so no clone has the commit and no advice about Git can work. */
  isEdit?: true;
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

export function nameOf({ isEdit }: Submit, { id, message }: Commit): string {
  const title = `"${truncate(splitDescription(message).title, TITLE_LENGTH)}"`;
  return isEdit ? title : `${id.slice(0, 7)} (${title})`;
}

/** How to get a review for what has none. It can end in a command to paste. */
export function wayToReview({ isEdit, to, branch }: Submit): string {
  if (isEdit) {
    return 'Shelve it and request a review: in the API, send "action": "shelve" and "requestReview": true.';
  }
  return `Ask for one: git push origin ${shellWord(`${to}:refs/for/${branch}`)}`;
}

export interface Reviewed {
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

/** One commit or, with a review, the commits of that review up to it. */
export interface Arrival {
  commit: Commit;
  reviewed: Reviewed | null;
  /** What it changes, then what its commits undo, and what it drops as a merge. */
  spans: [Span, ...Span[]];
  affected: Affected[];
}

/** Newest first. Each is judged by itself, so none can hide behind a later one that undoes it. */
export async function* arrivalsOf(ctx: Context, submit: Submit): AsyncGenerator<Arrival> {
  const depot = ctx.app.depots.open(submit.depot);
  const commits = await newCommits(depot, submit);

  let commit = commits.get(submit.to);
  while (commit) {
    const found = await findReviewOf(ctx, submit, commit);
    const span = { ...spanOf(commit), ...(found && { base: found.base }) };
    const isMerge = commit.parents.length > 1;
    const overruled = isMerge && submit.from ? await overruledBy(depot, submit.from, span) : [];
    const reviewed = found && {
      ...found,
      hasSameFiles: found.hasSameFiles && overruled.length === 0,
    };
    const own: Arrival['spans'] = found ? await withUndoneSpans(depot, span) : [span];
    const spans: Arrival['spans'] = [...own, ...overruled];
    yield { commit, reviewed, spans, affected: await findAffected(ctx, submit, ...spans) };
    commits.delete(commit.id);
    // A review covers nothing below its base, which need not be among its first parents.
    commit = commits.get(span.base ?? '');
  }
}

/** Why a review does not cover the commit that arrives for it, as a clause, or null if it does. */
export async function lackOf(
  ctx: Context,
  submit: Submit,
  { commit, spans, affected }: Arrival,
  { review, hasSameFiles }: Reviewed,
): Promise<string | null> {
  if (review.state !== 'approved') return 'is not approved. Have it approved first';
  if (!hasSameFiles) {
    const how = submit.isEdit
      ? 'Shelve this and add it to that review'
      : `Push this to refs/reviews/${review.id}`;
    return `was approved with other content. ${how} for another look`;
  }
  const depot = ctx.app.depots.open(submit.depot);
  const [span] = spans;
  const isSquash = span.base === (commit.parents[0] ?? null) && commit.parents.length < 2;
  const vote = isSquash ? null : await findVoteOnOtherCommits(depot, review, span);
  if (vote) return `${vote.user} approved with other commits. Have that vote given again`;

  const owned = await findOwnedFiles(ctx, submit, submit.from ?? submit.to, async () =>
    (await depot.pathsOf(spans)).flat(),
  );
  const placed = withOwnedFiles(withMergeProjects(review, affected, ctx.actor.directory), owned);
  const unmet = unmetForPush(ctx, placed, signedIn(ctx.actor));
  if (unmet) return `cannot be committed yet: ${unmet}`;

  const verdicts = await verdictsOn(ctx, placed, { commit: commit.id, entry: null });
  if (verdicts.every(({ status }) => status === 'pass')) return null;
  return 'has a blocking test that has not passed on this very tree. Commit it in Waggle, which tests it first';
}
