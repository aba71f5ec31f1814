import type { User } from '../../../models/contracts/accounts/users.ts';
import type { Review } from '../../../models/contracts/reviews/reviews.ts';
import type { TaskPayloads } from '../../../models/db/records.ts';
import { withCoAuthors } from '../../../models/rules/reviews/descriptions.ts';
import { namingFiles } from '../../../models/rules/reviews/drift.ts';
import { headVersion, isCommitting } from '../../../models/rules/reviews/reviews.ts';
import { signedIn } from '../../access/policy.ts';
import { now } from '../../core/clock.ts';
import { type Context, unrestricted } from '../../core/context.ts';
import { Conflict } from '../../core/errors.ts';
import type { Commit, CommitRange, Depot, Identity } from '../../depot/depot.ts';
import type { TaskHandler } from '../../queue/tasks.ts';
import { findSubmitted, headOfBranch } from '../changes/index.ts';
import { type DepotWrite, type DepotWriter, writeDepot } from '../depots/index.ts';
import { loadUser } from '../users/index.ts';
import { loadReview } from './queries.ts';
import { checkRequirements } from './requirements.ts';
import { saveReview, transactOnReview } from './store.ts';
import { planLanding } from './versions/plans.ts';

export function identityOf(user: User): Identity {
  return { name: user.fullName, email: user.emails[0] ?? '' };
}

function conflictMessage(branch: string, files: readonly string[]): string {
  return `The review conflicts with ${branch} in ${namingFiles(files)}. Rebase it and push a new version.`;
}

export async function commitsById(depot: Depot, range: CommitRange): Promise<Map<string, Commit>> {
  const commits = new Map<string, Commit>();
  for await (const commit of depot.commits(range)) {
    commits.set(commit.id, commit);
  }
  return commits;
}

/** What a reviewed merge brings in. Merging the branch itself, to catch up, brings in nothing. */
export function mergedParents(commits: ReadonlyMap<string, Commit>, tip: Commit): string[] {
  const merged: string[] = [];
  for (let at: Commit | undefined = tip; at; at = commits.get(at.parents[0] ?? '')) {
    merged.unshift(...at.parents.slice(1).filter((parent) => commits.has(parent)));
  }
  return merged;
}

/** Writes the one commit that puts the head version on top of `head`. */
async function mergeOnto(
  ctx: Context,
  depot: Depot,
  review: Review,
  { head, message }: { head: string; message: string },
): Promise<string> {
  const { base, commit } = headVersion(review);
  // The base too: what a rewrite has taken off the branch since is not the review's own.
  const commits = await commitsById(depot, { heads: [commit], excluding: [head, base ?? head] });
  const tip = commits.get(commit);
  const nothingNew = new Conflict(`${review.branch} already has everything in this review.`);
  if (!tip || base === null) throw nothingNew;

  const merged = await depot.merge({ base, onto: head, change: commit });
  if ('conflicts' in merged) throw new Conflict(conflictMessage(review.branch, merged.conflicts));
  if (merged.changesNothing) throw nothingNew;

  const { commit_credit_author } = ctx.app.settings.reviews;
  const author = await loadUser(ctx, commit_credit_author ? review.author : signedIn(ctx.actor));
  const isAuthors = author.emails.includes(tip.author.email);
  const parents = [head, ...mergedParents(commits, tip)];
  const isExactlyTip =
    base === head && `${parents}` === `${tip.parents}` && message === tip.message;
  // The very commit keeps its signature, and its author's next pull has nothing to reconcile.
  if (isExactlyTip && isAuthors && !(await findSubmitted(ctx, review.depot, tip.id))) return tip.id;

  return depot.writeCommit({
    tree: merged.tree,
    parents,
    author: isAuthors ? tip.author : identityOf(author),
    committer: identityOf(await loadUser(ctx, signedIn(ctx.actor))),
    message: withCoAuthors(
      message,
      [...commits.values()].map((one) => one.message),
    ),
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

/** After a long outage, nobody expects the branch to move any more. */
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
