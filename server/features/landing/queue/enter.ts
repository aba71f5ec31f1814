// The start of every commit. It lands at once if it has no test to wait for, and else is queued.
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import type { CommitRequest } from '../../../../models/db/records.ts';
import { headVersion, isLanding } from '../../../../models/rules/reviews/reviews.ts';
import { afterMove, commitObstacle } from '../../../../models/rules/reviews/transitions.ts';
import { withFreshDirectory } from '../../../access/directory.ts';
import { signedIn } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import { type Context, type Transaction, unrestricted } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import type { TaskHandler } from '../../../queue/tasks.ts';
import {
  type DepotWriter,
  describeMissing,
  headOfBranch,
  writeDepot,
} from '../../repositories/index.ts';
import {
  buildCommit,
  committerFor,
  failCommit,
  landCommit,
  loadReview,
  moverFor,
  saveReview,
  transactOnReview,
  withProjectsOfMerge,
} from '../../reviews/index.ts';
import { announce, entriesOf, planAdvance } from './store.ts';
import { expectedSecondsFor, passesAmong, verdictsOn } from './testing.ts';

function checkUnchanged({ app }: Context, review: Review, { version }: CommitRequest): void {
  const seconds = app.settings.reviews.commit_timeout;
  // After a long outage, nobody expects the branch to move any more.
  if (review.commitStatus && now() - review.commitStatus.start > seconds) {
    throw new Conflict(`The commit waited longer than the limit of ${seconds} s. Commit again.`);
  }
  if (review.versions.length !== version) {
    throw new Conflict('A new version arrived before the commit. Look at it, then commit again.');
  }
}

function checkRequirements(ctx: Context, review: Review): void {
  const obstacle = commitObstacle(review, committerFor(ctx, review));
  if (obstacle) throw new Conflict(`The review changed before the commit: ${obstacle}.`);
}

/** A push is refused without its large files, but an import takes whatever the host still had. */
async function checkHasLargeFiles(
  ctx: Context,
  { depot }: DepotWriter,
  review: Review,
): Promise<void> {
  if (!review.versions.some(({ imported }) => imported)) return;
  const { base, commit } = headVersion(review);
  const files = await depot.largeFilesIn({ heads: [commit], excluding: base ? [base] : [] });
  const missing = await describeMissing(ctx, { depot: review.depot, commit }, files);
  if (missing) throw new Conflict(missing);
}

/** "Approve and Commit" approves now, so that the queue can tell when an approval is lost. */
async function approve(tx: Transaction, review: Review): Promise<Review> {
  const mover = moverFor(tx);
  const mayApprove = mover.user !== review.author || !mover.rules.disable_self_approve;
  if (review.state === 'approved' && !mayApprove) return review;
  const approved: Review = { ...afterMove(review, 'approved', mover), state: 'approved' };
  if (review.state === 'approved') return approved;
  return saveReview(tx, review, approved, { kind: 'moved', text: '' });
}

async function enter(tx: Transaction, current: Review, request: CommitRequest): Promise<void> {
  if (!current.commitStatus) return;
  // The queue itself keeps a stack in order.
  checkRequirements(tx, { ...current, parent: null });
  const committer = signedIn(tx.actor);
  const approved = await approve(tx, current);
  const commitStatus = { ...current.commitStatus, queued: true } as const;
  const queued = { ...approved, commitStatus, commitWhenReady: committer };
  const review = await saveReview(tx, await loadReview(tx, current.id), queued, { kind: 'queued' });

  const { depot, branch } = review;
  const id = await nextId(tx, 'queueEntry');
  const entry = {
    ...{ id, depot, branch, review: review.id, order: id, committer, since: now() },
    ...{ state: 'waiting' as const, commit: null, runs: [], candidates: [], hasLeft: false },
    expectedSeconds: await expectedSecondsFor(tx, review),
    request: { ...request, landing: { ...request.landing, approves: false } },
  };
  await tx.db.queueEntries.insert(entry);
  await announce(tx, entry, review);
  await planAdvance(tx, review);
}

/** False if the commit has to wait: for a test, for the reviews ahead of it, or for its parent. */
async function landAtOnce(
  ctx: Context,
  writer: DepotWriter,
  seen: Review,
  request: CommitRequest,
): Promise<boolean> {
  if (seen.parent?.status === 'open') return false;
  const base = await headOfBranch(writer, seen.branch);
  const commit = await buildCommit(ctx, writer.depot, seen, { ...request, head: base });
  const review = await withProjectsOfMerge(ctx, seen, { base, commit });
  checkRequirements(ctx, review);

  const verdicts = await verdictsOn(ctx, review, { commit, entry: null });
  const passes = passesAmong(verdicts);
  if (!passes) return false;
  const hasQueue = async (): Promise<boolean> =>
    (await entriesOf(ctx, review)).some(({ hasLeft }) => !hasLeft);
  if (verdicts.length > 0 && (await hasQueue())) return false;

  await landCommit(ctx, writer, review, { base, commit, landing: { ...request.landing, passes } });
  return true;
}

async function commit(committing: Context, request: CommitRequest): Promise<void> {
  const { depot } = await loadReview(committing, request.review);
  await writeDepot(committing, depot, async (writer) => {
    const ctx = await withFreshDirectory(committing);
    const review = await loadReview(ctx, request.review);
    if (!isLanding(review)) return;
    checkUnchanged(ctx, review, request);
    await checkHasLargeFiles(ctx, writer, review);
    if (await landAtOnce(ctx, writer, review, request)) return;
    await transactOnReview(ctx, review.id, (tx, current) => enter(tx, current, request));
  });
}

/** A task, so that a commit that was begun is finished even if the server dies in between. */
export const commitReview: TaskHandler<'review.commit'> = {
  expectsRefusals: true,

  async run(ctx, { beneath = [], ...own }): Promise<void> {
    for (const request of [...beneath, own]) await commit(ctx, request);
  },

  async giveUp(ctx, { beneath = [], ...own }, reason): Promise<void> {
    let error = reason;
    for (const { review: id } of [...beneath, own]) {
      const hasFailed = await transactOnReview(unrestricted(ctx), id, async (tx, review) => {
        if (isLanding(review)) await failCommit(tx, review, { error });
        return isLanding(review);
      });
      if (hasFailed) error = 'A review beneath it could not be committed.';
    }
  },
};
