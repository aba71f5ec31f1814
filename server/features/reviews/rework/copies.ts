// New reviews that undo or repeat what has been committed.
import type { Stop } from '../../../../models/contracts/editing/resolutions.ts';
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { CopyAct, CopyResult } from '../../../../models/contracts/reviews/rework.ts';
import { holdsIn } from '../../../../models/rules/people/privacy.ts';
import { cherryPickLine } from '../../../../models/rules/reviews/cherry-picks.ts';
import { splitDescription, withoutKeyword } from '../../../../models/rules/reviews/descriptions.ts';
import { isMergeOfReview } from '../../../../models/rules/reviews/kept-commits.ts';
import {
  namingFiles,
  summarizeConflicts,
} from '../../../../models/rules/reviews/merge-conflicts.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { coAuthorIn, creditsOf, withTrailers } from '../../../../models/rules/reviews/trailers.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { type Context, unrestricted } from '../../../core/context.ts';
import { Conflict, InvalidInput, invalidField, Refusal } from '../../../core/errors.ts';
import type { Depot, Identity, MergeResult } from '../../../depot/depot.ts';
import { identityOf, loadUser } from '../../people/index.ts';
import {
  type DepotWrite,
  loadChange,
  type OpenDepot,
  proposeChange,
  shelve,
  writeDepot,
} from '../../repositories/index.ts';
import { loadReview, planReview } from '../reviews/index.ts';
import { crediting } from './crediting.ts';
import type { Finished, Resolved } from './stopped-update.ts';

/** What was committed. A merge counts for what it brought to its first parent, as its page shows. */
export interface Original extends Change {
  /** Such as "change 12". */
  name: string;
}

export async function committedChange(ctx: Context, id: number): Promise<Original> {
  const change = await loadChange(ctx, id);
  if (change.status === 'pending') throw new Conflict(`Change ${id} is not committed.`);
  return { ...change, name: `change ${id}` };
}

/** A review that was pushed straight to its branch may span several changes. */
export async function committedReview(ctx: Context, id: number): Promise<Original> {
  const review = await loadReview(ctx, id);
  if (review.pending) throw new Conflict(`Review ${id} is not committed.`);
  const { change, base } = headVersion(review);
  const last = await committedChange(ctx, change);
  const name = base === last.base ? last.name : `the changes up to ${last.name}`;
  // The copy may be public, so it takes the committed message and not a private review's
  // description.
  const { description } = holdsIn(review.projects).length > 0 ? last : review;
  return { ...last, base, name, branch: review.branch, description };
}

async function emptyCommit(depot: Depot, author: Identity): Promise<string> {
  const tree = await depot.writeTree(null, new Map());
  return depot.writeCommit({ tree, parents: [], author, committer: author, message: '' });
}

/** Whoever only pressed Commit wrote none of it. */
async function creditsFor(depot: Depot, { base, commit }: Original): Promise<string[]> {
  const commits = await depot.listCommits({ heads: [commit], excluding: base ? [base] : [] });
  return creditsOf(commits.filter((one) => !isMergeOfReview(one)));
}

async function describeCopy(depot: Depot, original: Original, act: CopyAct): Promise<Stop['copy']> {
  const { name, commit, description } = original;
  if (act === 'revert') {
    const { title } = splitDescription(description);
    return {
      message: `Revert "${title}"\n\nThis reverts ${name} (commit ${commit}).`,
      credits: [],
    };
  }
  const { title, body } = splitDescription(withoutKeyword(description));
  const parts = [title, cherryPickLine(name, commit), body];
  // The commit's author will be whoever asks for this review.
  const credits = await creditsFor(depot, original);
  return { message: parts.filter(Boolean).join('\n\n'), credits };
}

/** The merge that makes a copy on the head of `branch`, and its result. */
async function mergeCopy(
  ctx: Context,
  { depot }: OpenDepot,
  original: Original,
  { act, branch }: { act: CopyAct; branch: string },
): Promise<{ stop: Stop; merged: MergeResult }> {
  authorize(ctx.actor, 'review.request', original);
  const onto = (await depot.branches()).get(branch);
  if (!onto) throw invalidField('branch', `The depot ${original.depot} has no branch ${branch}.`);
  const { id, name, commit } = original;
  const before =
    original.base ??
    (await emptyCommit(depot, identityOf(await loadUser(ctx, signedIn(ctx.actor)))));
  const sides =
    act === 'revert'
      ? { base: commit, onto, change: before }
      : { base: before, onto, change: commit };
  const merged = await depot.merge(sides);
  if ('tree' in merged && merged.changesNothing) {
    throw new Conflict(
      act === 'revert'
        ? `There is nothing to revert: ${branch} has none of ${name}.`
        : `${branch} already has everything in ${name}.`,
    );
  }
  const copy = await describeCopy(depot, original, act);
  const rest = { step: null, byHistory: false, update: null };
  return { stop: { act, change: id, commit, branch, floor: onto, sides, copy, ...rest }, merged };
}

/** The conflict of a copy, to be resolved and given to `finishCopy`. */
export async function startCopy(
  ctx: Context,
  open: OpenDepot,
  original: Original,
  asked: { act: CopyAct; branch: string },
): Promise<Stop> {
  const { stop, merged } = await mergeCopy(ctx, open, original, asked);
  if ('conflicts' in merged) return stop;
  throw new Conflict(`That has no conflict with ${asked.branch}. Start its review again.`);
}

export async function finishCopy(
  ctx: Context,
  open: OpenDepot,
  { branch, floor, copy }: Stop,
  { tree, people }: Resolved,
): Promise<Finished> {
  const { info, depot } = open;
  authorize(ctx.actor, 'review.request', { depot: info.name });
  if (tree === (await depot.treeOf(floor))) {
    throw new Conflict(
      `Resolved this way, it changes nothing on ${branch}. Keep some of the change, or discard this edit.`,
    );
  }
  const user = await loadUser(ctx, signedIn(ctx.actor));
  const author = identityOf(user);
  const others = copy?.credits.filter((one) => !user.emails.includes(coAuthorIn(one) ?? '')) ?? [];
  const message = crediting(withTrailers(copy?.message ?? '', others), people, author);
  const commit = await depot.writeCommit({
    tree,
    parents: [floor],
    author,
    committer: author,
    message,
  });
  const { change } = await proposeChange(ctx, open, branch, commit, { settled: [floor] });
  const plan = await planReview(ctx, change);
  const saved = { change: change.id, review: plan.review, version: plan.version };
  return { commit, saved, writes: [shelve(change), plan] };
}

/** Starts a review on each branch where that can be done without a conflict. */
export function copyToBranches(
  ctx: Context,
  original: Original,
  act: CopyAct,
  branches: readonly string[],
): Promise<CopyResult[]> {
  authorize(ctx.actor, 'review.request', original);
  return writeDepot(ctx, original.depot, async (writer) => {
    const results: CopyResult[] = [];
    const writes: DepotWrite[] = [];
    for (const branch of new Set(branches)) {
      const result: CopyResult = { branch, review: null, conflicts: null, refusal: null };
      results.push(result);
      try {
        const { stop, merged } = await mergeCopy(ctx, writer, original, { act, branch });
        if ('conflicts' in merged) {
          result.conflicts = summarizeConflicts(merged.conflicts);
          continue;
        }
        const made = await finishCopy(ctx, writer, stop, { tree: merged.tree, people: [] });
        writes.push(...made.writes);
        result.review = made.saved.review;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        result.refusal =
          error instanceof InvalidInput
            ? error.problems.map(({ text }) => text).join(' ')
            : error.message;
      }
    }
    await writer.apply(writes, results);
    return results;
  });
}

/** The same for one branch, where a conflict is a refusal. */
export async function copyToBranch(
  ctx: Context,
  original: Original,
  act: CopyAct,
  branch = original.branch,
): Promise<Review> {
  authorize(ctx.actor, 'review.request', original);
  const id = await writeDepot(ctx, original.depot, async (writer) => {
    const { stop, merged } = await mergeCopy(ctx, writer, original, { act, branch });
    if ('conflicts' in merged) {
      throw new Conflict(
        `That conflicts with ${branch} in ${namingFiles(merged.conflicts)}. Resolve that from the change's page, or run git ${act} in your clone and push to refs/for/${branch}.`,
      );
    }
    const { saved, writes } = await finishCopy(ctx, writer, stop, {
      tree: merged.tree,
      people: [],
    });
    await writer.apply(writes, saved.review);
    return saved.review;
  });
  // It may have gone to a private project that its own requester is not in.
  return loadReview(unrestricted(ctx), id);
}
