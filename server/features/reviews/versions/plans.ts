// Each plan is a write for the caller to apply, while it holds the depot.

import { createHash } from 'node:crypto';
import type { Change } from '../../../../models/contracts/files/changes.ts';
import type { Complexity, Review, Version } from '../../../../models/contracts/reviews/reviews.ts';
import type { Reviewer } from '../../../../models/contracts/teams/principals.ts';
import type { Landing, Outcome, PointerMove } from '../../../../models/db/records.ts';
import type { BranchRef } from '../../../../models/rules/files/depot-path.ts';
import { withoutKeyword } from '../../../../models/rules/reviews/descriptions.ts';
import { withMoreReviewers } from '../../../../models/rules/reviews/reviewers.ts';
import {
  headVersion,
  type NewVersion,
  newReview,
} from '../../../../models/rules/reviews/reviews.ts';
import { signedIn } from '../../../access/policy.ts';
import { now } from '../../../core/clock.ts';
import { type Context, creditedTo, unrestricted } from '../../../core/context.ts';
import { Conflict } from '../../../core/errors.ts';
import { nextId } from '../../../core/ids.ts';
import type { ChangedFile } from '../../../depot/depot.ts';
import { checkFileCount, type Draft, loadChange, ownerOf } from '../../changes/index.ts';
import type { DepotWrite } from '../../depots/index.ts';
import { IN_TAB } from '../queries.ts';
import { checkNotEnded } from '../standards.ts';
import { asLayer, isCleanRebase } from './bases.ts';

export interface VersionPlan extends DepotWrite {
  review: number;
  version: number;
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

/** Both sides count: the same text on a newer base undoes whatever that base brought. */
export function digestOf(files: readonly ChangedFile[]): string {
  const contents = files.map(({ path, fromPath, left, right }) => [path, fromPath, left, right]);
  return createHash('sha256').update(JSON.stringify(contents)).digest('hex');
}

async function describeVersion(
  ctx: Context,
  depot: string,
  { base, commit }: Pick<Version, 'base' | 'commit'>,
): Promise<Omit<NewVersion, 'change' | 'pending'>> {
  const files = await ctx.app.depots.open(depot).changedFiles(base, commit);
  return {
    user: signedIn(ctx.actor),
    time: now(),
    commit,
    base,
    digest: digestOf(files),
    rebased: false,
    complexity: complexityOf(files),
    addChangeMode: 'replace',
    source: null,
  };
}

async function versionOf(ctx: Context, change: Change): Promise<NewVersion> {
  const version = await describeVersion(ctx, change.depot, change);
  checkFileCount(ctx, version.complexity.files_modified);
  return { ...version, change: change.id, pending: change.status === 'pending' };
}

function freeze(review: number, version: number, commit: string): PointerMove[] {
  return [{ pointer: { kind: 'version', review, version }, from: null, to: commit }];
}

/** How a version came about, if not as a push of its own. */
export type Origin = Partial<Pick<Version, 'addChangeMode' | 'source'>>;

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
  const version = { ...(await versionOf(ctx, change)), ...options.origin };
  const author = (await ownerOf(ctx, change)) ?? signedIn(ctx.actor);
  const id = await nextId(ctx, 'change');
  const { depot, branch } = change;
  const draft = Boolean(options.draft) && version.pending;
  const basics = { id, depot, branch, source, author, description, draft };
  const review = withMoreReviewers({ ...newReview(basics, version), ...options.place }, reviewers);
  return {
    review: id,
    version: 1,
    moves: freeze(id, 1, change.commit),
    outcomes: [{ kind: 'reviewAdded', data: { review } }],
  };
}

/** Null if the change differs in nothing from the head version. */
export async function planVersion(
  ctx: Context,
  review: Review,
  draft: Draft,
  origin: Origin = {},
): Promise<VersionPlan | null> {
  const layer = draft.isLayer ? draft : await asLayer(ctx, review, draft);
  const { change, commitCount, isLayer } = layer ?? draft;
  if (
    change.status === 'pending' &&
    !review.pending &&
    review.versions.some(({ commit }) => commit === change.commit)
  ) {
    throw new Conflict(
      `Review ${review.id} is already committed with this. Pull ${review.branch}.`,
    );
  }
  const head = headVersion(review);
  // An author may push to a review that a private project keeps them from opening.
  const previous = await loadChange(unrestricted(ctx), head.change);
  const described = await versionOf(ctx, change);
  const sameFiles = described.digest === head.digest && described.base === head.base;
  // The layer above builds on this very commit, so another with the same files will not do.
  const isSame = isLayer
    ? change.commit === head.commit
    : change.description === previous.description;
  if (sameFiles && described.pending && isSame) return null;
  checkNotEnded(ctx, review);

  const rebased = await isCleanRebase(ctx.app.depots.open(review.depot), head, described);
  const version = { ...described, ...origin, rebased };
  // All that it needs is now on the branch or in the version, so it waits for nothing.
  const detachment: Outcome[] =
    review.parent && !layer
      ? [{ kind: 'reviewStacked', data: { review: review.id, stack: review.stack, parent: null } }]
      : [];

  // Rewording the one commit rewords the review, unless the review has words of its own.
  const follows = commitCount === 1 && previous.description.includes(review.description);
  const description = follows ? withoutKeyword(change.description) : null;
  const number = review.versions.length + 1;
  const narrowed = layer && layer !== draft ? change : null;
  return {
    review: review.id,
    version: number,
    moves: freeze(review.id, number, change.commit),
    outcomes: [
      { kind: 'versionAdded', data: { review: review.id, version, description, narrowed } },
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
  const version = { ...(await describeVersion(ctx, review.depot, landed)), pending: false };
  return {
    moves: freeze(review.id, review.versions.length + 1, landed.commit),
    outcomes: [{ kind: 'reviewCommitted', data: { review: review.id, version, ...landing } }],
  };
}

/** Lands the open reviews whose head versions are pushed straight to their branch. */
export async function planPushedLandings(
  ctx: Context,
  { depot, branch }: BranchRef,
  { from, to }: { from: string; to: string },
): Promise<DepotWrite[]> {
  const open = await ctx.db.reviews.find({ depot, branch, pending: true, ...IN_TAB.opened });
  if (open.length === 0) return [];

  const pushed = new Set<string>();
  const range = { heads: [to], excluding: [from] };
  for await (const { id } of ctx.app.depots.open(depot).commits(range)) pushed.add(id);

  const landed = open.filter((review) => pushed.has(headVersion(review).commit));
  const landing = { approves: false, fixes: {}, cleanup: ctx.app.settings.reviews.cleanup.default };
  return Promise.all(
    landed.map((review) =>
      planLanding(creditedTo(ctx, review.author), review, headVersion(review), landing),
    ),
  );
}
