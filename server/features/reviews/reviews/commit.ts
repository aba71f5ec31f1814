import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { TaskPayloads } from '../../../../models/db/records.ts';
import { appliesSuggestions } from '../../../../models/rules/reviews/descriptions.ts';
import { namingFiles } from '../../../../models/rules/reviews/merge-conflicts.ts';
import { headVersion, isCommitting } from '../../../../models/rules/reviews/reviews.ts';
import { signedIn } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import { type Context, unrestricted } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import type { Depot, Signature } from '../../../depot/depot.ts';
import type { TaskHandler } from '../../../queue/tasks.ts';
import { identityOf, loadUser } from '../../people/index.ts';
import {
  type DepotWrite,
  type DepotWriter,
  findSubmitted,
  headOfBranch,
  writeDepot,
} from '../../repositories/index.ts';
import { loadReview } from './queries.ts';
import { checkRequirements } from './requirements.ts';
import { type Squash, squashMessage, squashOnto } from './squash.ts';
import { saveReview, transactOnReview } from './store.ts';
import { foldedCommits } from './versions/missing-work.ts';
import { planLanding } from './versions/plans.ts';

/** A plain rebase would take along the commits below the review's base, if the branch lacks those. */
async function conflictMessage(
  depot: Depot,
  review: Review,
  { head, files }: { head: string; files: readonly string[] },
): Promise<string> {
  const { branch } = review;
  const { base, commit } = headVersion(review);
  const isApart =
    base && (await depot.contains(commit, base)) && !(await depot.contains(head, base));
  const how = isApart ? ` with git rebase --onto origin/${branch} ${base},` : '';
  return `The review conflicts with ${branch} in ${namingFiles(files)}. Rebase it${how} and push a new version.`;
}

/**
 * Git merges from the current merge base. Once the branch has some of the review's commits, the
 * merge can change a file that the review's diff does not show.
 */
async function checkAllShown(depot: Depot, review: Review, head: string): Promise<void> {
  const { base, commit } = headVersion(review);
  const fork = base === null || base === head ? null : await depot.mergeBase(commit, head, [base]);
  if (!fork || fork.commit === base) return;
  const [shown, merged = []] = await depot.pathsOf([
    { base, commit },
    { base: fork.commit, commit },
  ]);
  const unseen = merged.filter((path) => !shown?.includes(path));
  if (unseen.length === 0) return;
  throw new Conflict(
    `${review.branch} shares more history with this review than its diff knows of, so the commit would also change ${namingFiles(unseen)}. Update it onto ${review.branch}, look at that version, and commit again.`,
  );
}

/** The review's author if they wrote any of it, and otherwise whoever wrote its first commit. */
async function creditFor(
  ctx: Context,
  review: Review,
  replaced: Squash['replaced'],
): Promise<{ author: Signature; emails: string[] }> {
  const { commit_credit_author } = ctx.app.settings.reviews;
  const user = await loadUser(ctx, commit_credit_author ? review.author : signedIn(ctx.actor));
  const [first] = replaced;
  // A commit that Waggle made to apply a suggestion does not count as the author's writing.
  const written = replaced.filter(({ message }) => !appliesSuggestions(message));
  const own = written.find(({ author }) => user.emails.includes(author.email));
  if (own) return { author: own.signature, emails: user.emails };
  if (!commit_credit_author) return { author: identityOf(user), emails: user.emails };
  return { author: first.signature, emails: [first.author.email] };
}

/** Writes the one commit that puts the head version on top of `head`. */
async function mergeOnto(
  ctx: Context,
  depot: Depot,
  review: Review,
  { head, message }: { head: string; message: string },
): Promise<string> {
  const squash = await squashOnto(depot, headVersion(review), head);
  if (!squash) throw new Conflict(`${review.branch} already has everything in this review.`);
  if ('conflicts' in squash) {
    throw new Conflict(await conflictMessage(depot, review, { head, files: squash.conflicts }));
  }

  await checkAllShown(depot, review, head);

  const { tree, parents, replaced } = squash;
  const { author, emails } = await creditFor(ctx, review, replaced);
  const folded = await foldedCommits(depot, review);
  const full = squashMessage(message, [...replaced, ...folded], emails);
  const [tip] = replaced;
  const fits =
    replaced.length === 1 &&
    `${parents}` === `${tip.parents}` &&
    author === tip.signature &&
    full === tip.message &&
    tree === (await depot.treeOf(tip.id));
  // Reusing the pushed commit keeps its signature, and its author's next pull is a fast-forward.
  if (fits && !(await findSubmitted(ctx, review.depot, tip.id))) return tip.id;

  return depot.writeCommit({
    tree,
    parents,
    author,
    committer: identityOf(await loadUser(ctx, signedIn(ctx.actor))),
    message: full,
  });
}

async function land(
  ctx: Context,
  writer: DepotWriter,
  review: Review,
  { message, landing }: TaskPayloads['review.commit'],
): Promise<void> {
  const { branch } = review;
  const head = await headOfBranch(writer, branch);
  const commit = await mergeOnto(ctx, writer.depot, review, { head, message });
  await checkRequirements(ctx, review, { base: head, commit });
  const known = [...(await writer.depot.branches()).values()];

  const submission: DepotWrite = {
    moves: [{ pointer: { kind: 'branch', name: branch }, from: head, to: commit }],
    outcomes: [{ kind: 'submitted', data: { heads: [{ branch, commit }], known } }],
  };
  await writer.apply([await planLanding(ctx, review, { base: head, commit }, landing), submission]);
}

/** Gives up on a commit that was requested long ago, as before an outage. */
function checkInTime({ app }: Context, { commitStatus }: Review): void {
  const seconds = app.settings.reviews.commit_timeout;
  if (commitStatus && now() - commitStatus.start > seconds) {
    throw new Conflict(`The commit waited longer than the limit of ${seconds} s. Commit again.`);
  }
}

/** A task, so that a commit that was begun is finished even if the server dies in between. */
export const commitReview: TaskHandler<'review.commit'> = {
  async run(ctx, task): Promise<void> {
    const { review: id, version } = task;
    const { depot } = await loadReview(ctx, id);
    await writeDepot(ctx, depot, async (writer) => {
      const review = await loadReview(ctx, id);
      if (!isCommitting(review)) return;
      checkInTime(ctx, review);
      if (review.versions.length !== version) {
        throw new Conflict(
          'A new version arrived before the commit. Look at it, then commit again.',
        );
      }
      await land(ctx, writer, review, task);
    });
  },

  giveUp(ctx, { review: id }, error): Promise<void> {
    return transactOnReview(unrestricted(ctx), id, async (tx, review) => {
      if (review.commitStatus?.status !== 'Committing') return;
      const commitStatus = { ...review.commitStatus, status: 'Failed', end: now(), error } as const;
      await saveReview(
        tx,
        review,
        { ...review, commitStatus, commitWhenReady: null },
        { kind: 'commitFailed' },
      );
    });
  },
};
