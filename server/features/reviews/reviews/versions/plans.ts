// Each plan is a write for the caller to apply under the depot's lease.

import { createHash } from 'node:crypto';
import type { Reviewer } from '../../../../../models/contracts/people/principals.ts';
import type { Change } from '../../../../../models/contracts/repositories/changes.ts';
import type {
  Complexity,
  Review,
  Version,
} from '../../../../../models/contracts/reviews/reviews.ts';
import type { Landing, Outcome, PointerMove } from '../../../../../models/db/records.ts';
import { strategyOf } from '../../../../../models/rules/landing/strategies.ts';
import { withoutKeyword } from '../../../../../models/rules/reviews/descriptions.ts';
import { keepsCommits } from '../../../../../models/rules/reviews/kept-commits.ts';
import { wasPushed } from '../../../../../models/rules/reviews/missing-work.ts';
import { withMoreReviewers } from '../../../../../models/rules/reviews/reviewers.ts';
import {
  hasSameSum,
  headVersion,
  type NewVersion,
  newReview,
} from '../../../../../models/rules/reviews/reviews.ts';
import { signedIn } from '../../../../access/policy.ts';
import { now } from '../../../../core/clock.ts';
import type { Context } from '../../../../core/context.ts';
import { Conflict } from '../../../../core/errors.ts';
import { nextId } from '../../../../core/ids.ts';
import type { ChangedFile } from '../../../../depot/depot.ts';
import type { DepotWrite } from '../../../repositories/index.ts';
import {
  checkFileCount,
  keepBase,
  ownerOf,
  type ProposedChange,
} from '../../../repositories/index.ts';
import { checkMayTakeIn } from '../holds.ts';
import { findMergedParents, mergesOtherParents } from '../merged-parents.ts';
import { hasSameCommits } from '../replay.ts';
import { checkNewReviewers } from '../requirements.ts';
import { commitsById } from '../squash.ts';
import { checkNotEnded } from '../standards.ts';
import { aboveBase, isCleanRebase, withoutSettled } from './bases.ts';

export interface VersionPlan extends DepotWrite {
  review: number;
  version: number;
  /** As the version has it. */
  change: Change;
  /** How many of the proposed commits are not the review's own. */
  leftOut?: number;
}

function complexityOf(files: readonly ChangedFile[]): Complexity {
  const total = { files_modified: files.length, lines_added: 0, lines_edited: 0, lines_deleted: 0 };
  for (const { lines } of files) {
    if (!lines) continue;
    const edited = Math.min(lines.added, lines.removed);
    total.lines_edited += edited;
    total.lines_added += lines.added - edited;
    total.lines_deleted += lines.removed - edited;
  }
  return total;
}

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** Both sides count: the same text on a newer base undoes whatever that base brought. */
export function digestOf(files: readonly ChangedFile[]): string {
  const contents = files.map(({ path, fromPath, left, right }) => [path, fromPath, left, right]);
  return sha256(JSON.stringify(contents));
}

async function describeVersion(
  ctx: Context,
  depot: string,
  { base, commit }: Pick<Version, 'base' | 'commit'>,
): Promise<Omit<NewVersion, 'change' | 'pending'>> {
  const open = ctx.app.depots.open(depot);
  const [files, commitCount] = await Promise.all([
    open.changedFiles(base, commit),
    open.countCommits({ heads: [commit], excluding: base ? [base] : [] }),
  ]);
  return {
    user: signedIn(ctx.actor),
    time: now(),
    commit,
    base,
    commitCount,
    digest: digestOf(files),
    rebased: false,
    complexity: complexityOf(files),
    addChangeMode: 'replace',
    via: 'app',
    source: null,
  };
}

/** Decided once, so that what was reviewed does not change when branches come and go. */
async function mergedParentsOf(
  ctx: Context,
  change: Change,
  { commitCount = 0 }: Pick<Version, 'commitCount'>,
  previous?: Version,
): Promise<string[] | undefined> {
  const { base, commit, status } = change;
  if (status !== 'pending' || base === null || commitCount < 2) return undefined;
  const depot = ctx.app.depots.open(change.depot);
  const commits = await commitsById(depot, { heads: [commit], excluding: [base] });
  return findMergedParents(depot, commits, change, previous?.mergedParents);
}

export async function versionOf(
  ctx: Context,
  change: Change,
  previous?: Version,
): Promise<NewVersion> {
  const version = await describeVersion(ctx, change.depot, change);
  checkFileCount(ctx, version.complexity.files_modified);
  const { id, status, hasMergedBase, imported } = change;
  const mergedParents = await mergedParentsOf(ctx, change, version, previous);
  return {
    ...version,
    ...(hasMergedBase && { hasMergedBase }),
    ...(imported && { imported }),
    ...(mergedParents && { mergedParents }),
    change: id,
    pending: status === 'pending',
  };
}

function freeze(review: number, version: number, commit: string): PointerMove[] {
  return [{ pointer: { kind: 'version', review, version }, from: null, to: commit }];
}

/** How a version came about, if not by an edit in Waggle. */
export type Origin = Partial<
  Pick<Version, 'addChangeMode' | 'source' | 'via' | 'formerBranch' | 'writers'>
>;

function withOrigin(version: NewVersion, { writers = [], ...origin }: Origin = {}): NewVersion {
  const others = [...new Set(writers)].filter((id) => id !== version.user);
  // A change that was shelved or submitted by itself is in its sender's clone.
  return {
    ...version,
    ...(origin.source && { via: 'push' }),
    ...origin,
    ...(others.length > 0 && { writers: others }),
  };
}

/** Whether the description still follows the commit messages. One that was edited stays. */
function followsMessages({ versions, description }: Review): boolean {
  const digest = sha256(description);
  return versions.some(({ messageDigest }) => messageDigest === digest);
}

export interface ReviewOptions extends Partial<Pick<Review, 'description' | 'source' | 'draft'>> {
  /** They are known to exist. */
  reviewers?: Reviewer[];
  origin?: Origin;
  place?: Pick<Review, 'stack' | 'parent'>;
}

export async function planReview(
  ctx: Context,
  change: Change,
  options: ReviewOptions = {},
): Promise<VersionPlan> {
  const {
    description = withoutKeyword(change.description),
    source = null,
    reviewers = [],
  } = options;
  const messageDigest = sha256(withoutKeyword(change.description));
  const version = { ...withOrigin(await versionOf(ctx, change), options.origin), messageDigest };
  const author = (await ownerOf(ctx, change)) ?? signedIn(ctx.actor);
  const id = await nextId(ctx, 'change');
  const { depot, branch } = change;
  const draft = Boolean(options.draft) && version.pending;
  const basics = { id, depot, branch, source, author, description, draft };
  const review = withMoreReviewers({ ...newReview(basics, version), ...options.place }, reviewers);
  // A commit that is already on a branch gets its review, even if it names impossible reviewers.
  if (version.pending || options.reviewers) await checkNewReviewers(ctx, review, reviewers);
  return {
    review: id,
    version: 1,
    change,
    moves: freeze(id, 1, change.commit),
    outcomes: [{ kind: 'reviewAdded', data: { review } }],
  };
}

/**
 * The review's own part of a proposal, and whether it still builds on commits that the branch
 * lacks.
 */
async function ownPart(
  ctx: Context,
  review: Review,
  proposed: ProposedChange,
  isPushed: boolean,
): Promise<{ own: ProposedChange; isLayer: boolean }> {
  if (proposed.isLayer || proposed.commits.length === 0) {
    return { own: proposed, isLayer: Boolean(proposed.isLayer) };
  }
  const layer = await aboveBase(ctx, review, proposed);
  const own = isPushed ? await withoutSettled(ctx, layer ?? proposed, review) : (layer ?? proposed);
  return { own, isLayer: layer !== null };
}

/** Other commits are another change, even with the same sum, if they would enter the branch's history. */
async function changesKeptCommits(
  ctx: Context,
  review: Review,
  next: NewVersion,
): Promise<boolean> {
  const head = headVersion(review);
  if (!head.pending || !next.pending || !hasSameSum(head, next)) return false;
  const depot = ctx.app.depots.open(review.depot);
  if (await mergesOtherParents(depot, head, next)) return true;
  const isKept = keepsCommits(strategyOf(review, ctx.actor.directory));
  return isKept && !(await hasSameCommits(depot, head, next));
}

/** Null if the change is the head version. */
export async function planVersion(
  ctx: Context,
  review: Review,
  proposed: ProposedChange,
  origin: Origin = {},
): Promise<VersionPlan | null> {
  const isPushed = wasPushed({ via: origin.via ?? 'app' });
  const { own, isLayer } = await ownPart(ctx, review, proposed, isPushed);
  const { change } = own;
  const isPending = change.status === 'pending';
  if (isPending && !review.pending && review.versions.some((one) => one.commit === change.commit)) {
    throw new Conflict(
      `Review ${review.id} is already committed with this. Pull ${review.branch}.`,
    );
  }
  const head = headVersion(review);
  const isSame = change.commit === head.commit && change.base === head.base;
  if (isPending && isSame && origin.via !== 'retarget') return null;
  checkNotEnded(ctx, review);
  if (origin.via !== 'update' && origin.via !== 'retarget')
    await checkMayTakeIn(ctx, review, change);

  const described = withOrigin(await versionOf(ctx, change, head), origin);
  const rebased = await isCleanRebase(ctx.app.depots.open(review.depot), head, described);
  // Only what someone pushed has messages that they wrote to describe the change.
  const messages = isPushed ? withoutKeyword(change.description) : null;
  const commitsChanged = await changesKeptCommits(ctx, review, { ...described, rebased });
  const version = {
    ...described,
    rebased,
    ...(commitsChanged && { commitsChanged }),
    ...(messages && { messageDigest: sha256(messages) }),
  };
  // Someone else's push may add to the author's words, but not replace them.
  const mayReword = version.user === review.author || messages?.startsWith(review.description);
  const description = mayReword && followsMessages(review) ? messages : null;
  // The review no longer needs its parent's commits, so it is detached from it.
  const detachment: Outcome[] =
    review.parent && !isLayer
      ? [{ kind: 'reviewStacked', data: { review: review.id, stack: review.stack, parent: null } }]
      : [];

  const number = review.versions.length + 1;
  const target = origin.via === 'retarget' && { target: { branch: change.branch } };
  const narrowed = own === proposed ? null : change;
  return {
    review: review.id,
    version: number,
    change,
    leftOut: proposed.commits.length - own.commits.length,
    moves: [...freeze(review.id, number, change.commit), ...keepBase(change)],
    outcomes: [
      {
        kind: 'versionAdded',
        data: { review: review.id, version, description, narrowed, ...target },
      },
      ...detachment,
    ],
  };
}

/** Records that a review is on its branch now, as `landed.commit`. */
export async function planLanding(
  ctx: Context,
  review: Review,
  landed: Pick<Version, 'base' | 'commit'>,
  landing: Landing,
): Promise<DepotWrite> {
  const described = await describeVersion(ctx, review.depot, landed);
  const version = { ...described, pending: false, via: 'commit' } as const;
  return {
    moves: freeze(review.id, review.versions.length + 1, landed.commit),
    outcomes: [{ kind: 'reviewCommitted', data: { review: review.id, version, ...landing } }],
  };
}
