// New reviews that undo or repeat what has been committed.
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { holdsIn } from '../../../../models/rules/people/privacy.ts';
import {
  splitDescription,
  withCoAuthors,
  withoutKeyword,
} from '../../../../models/rules/reviews/descriptions.ts';
import { namingFiles } from '../../../../models/rules/reviews/merge-conflicts.ts';
import { headVersion } from '../../../../models/rules/reviews/reviews.ts';
import { coAuthorTrailer } from '../../../../models/rules/reviews/trailers.ts';
import { authorize, signedIn } from '../../../access/policy.ts';
import { type Context, unrestricted } from '../../../core/context.ts';
import { Conflict, invalidField } from '../../../core/errors.ts';
import type { Depot, Identity } from '../../../depot/depot.ts';
import { identityOf, loadUser } from '../../people/index.ts';
import { loadChange, proposeChange, shelve, writeDepot } from '../../repositories/index.ts';
import { loadReview, planReview } from '../reviews/index.ts';

/** What was committed. A merge counts for what it brought to its first parent, as its page shows. */
interface Original extends Change {
  /** Such as "change 12". */
  name: string;
}

interface Copy {
  branch: string;
  /** The copy applies the difference between `from` and `to`. Null means an empty tree. */
  from: string | null;
  to: string | null;
  message: string;
  /** What to run in a clone instead, if it conflicts. */
  command: string;
  /** Why it would change nothing. */
  needless: string;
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

async function proposeCopy(ctx: Context, { depot: name }: Original, copy: Copy): Promise<Review> {
  authorize(ctx.actor, 'review.request', { depot: name });
  const author = identityOf(await loadUser(ctx, signedIn(ctx.actor)));
  const { branch, message } = copy;

  const id = await writeDepot(ctx, name, async (writer) => {
    const { depot } = writer;
    const onto = (await depot.branches()).get(branch);
    if (!onto) throw invalidField('branch', `The depot ${name} has no branch ${branch}.`);
    const base = copy.from ?? (await emptyCommit(depot, author));
    const merged = await depot.merge({
      base,
      onto,
      change: copy.to ?? (await emptyCommit(depot, author)),
    });
    if ('conflicts' in merged) {
      throw new Conflict(
        `That conflicts with ${branch} in ${namingFiles(merged.conflicts)}. Run ${copy.command} in your clone, resolve the conflicts, and push to refs/for/${branch}.`,
      );
    }
    if (merged.changesNothing) throw new Conflict(copy.needless);

    const { tree } = merged;
    const tip = await depot.writeCommit({
      tree,
      parents: [onto],
      author,
      committer: author,
      message,
    });
    const { change } = await proposeChange(ctx, writer, branch, tip);
    const plan = await planReview(ctx, change);
    await writer.apply([shelve(change), plan], plan.review);
    return plan.review;
  });
  // It may have gone to a private project that its own requester is not in.
  return loadReview(unrestricted(ctx), id);
}

export function revert(
  ctx: Context,
  original: Original,
  branch = original.branch,
): Promise<Review> {
  const { name, base, commit, description } = original;
  const { title } = splitDescription(description);
  return proposeCopy(ctx, original, {
    branch,
    from: commit,
    to: base,
    message: `Revert "${title}"\n\nThis reverts ${name} (commit ${commit}).`,
    command: 'git revert',
    needless: `There is nothing to revert: ${branch} has none of ${name}.`,
  });
}

export async function cherryPick(
  ctx: Context,
  original: Original,
  branch: string,
): Promise<Review> {
  const { name, base, commit, description, authorName, authorEmail } = original;
  authorize(ctx.actor, 'review.request', original);
  const { emails } = await loadUser(ctx, signedIn(ctx.actor));
  // The commit will be credited to whoever asks for this review.
  const credit = emails.includes(authorEmail)
    ? []
    : [coAuthorTrailer({ name: authorName, email: authorEmail })];
  const { title, body } = splitDescription(withoutKeyword(description));
  const parts = [title, `Cherry-picked from ${name} (commit ${commit}).`, body];
  return proposeCopy(ctx, original, {
    branch,
    from: base,
    to: commit,
    message: withCoAuthors(parts.filter(Boolean).join('\n\n'), credit),
    command: 'git cherry-pick',
    needless: `${branch} already has everything in ${name}.`,
  });
}
