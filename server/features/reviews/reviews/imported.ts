// Stores a review that was made at another host, as it stands there. Nobody is told of it.
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { ImportedFacts } from '../../../../models/contracts/reviews/imported.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { withHolds } from '../../../../models/rules/people/privacy.ts';
import { withImportedFacts } from '../../../../models/rules/reviews/imported.ts';
import { withOwnedFiles, withProjects } from '../../../../models/rules/reviews/reviewers.ts';
import {
  type NewVersion,
  newReview,
  tabOf,
  withCommit,
  withParticipant,
  withVersion,
} from '../../../../models/rules/reviews/reviews.ts';
import type { Context, Transaction } from '../../../core/context.ts';
import type { FinalStep } from '../../../depot/outcomes.ts';
import { findAffected, findHolders } from '../../people/index.ts';
import { linkCommitsToReview, linkToReview } from '../../repositories/index.ts';
import { recount } from './lists/counts.ts';
import { pathsOfVersion } from './lists/paths.ts';
import { findOwnersOfMerge } from './merge-paths.ts';
import { countComments } from './reactions.ts';
import { saveReview, withTurns } from './store.ts';
import { versionOf } from './versions/plans.ts';

export interface ImportedReview {
  basics: Pick<Review, 'id' | 'depot' | 'branch' | 'source' | 'author' | 'created' | 'updated'>;
  /** Those that the review lacks so far. The last may be its commit. */
  versions: NewVersion[];
  before?: ImportedFacts;
  after: ImportedFacts;
}

export async function importedVersionOf(
  ctx: Context,
  change: Change,
  user: string,
  time: number,
): Promise<NewVersion> {
  const via = change.status === 'pending' ? 'push' : 'commit';
  return {
    ...(await versionOf({ ...ctx, actor: { ...ctx.actor, id: user } }, change)),
    time,
    via,
    imported: true,
  };
}

function build(
  current: Review | null,
  { basics, versions, before, after }: ImportedReview,
): Review {
  const [first, ...later] = versions;
  const { created, updated, ...named } = basics;
  const fresh = first && {
    ...newReview({ ...named, description: '', draft: false }, first),
    created,
  };
  let review = current ?? fresh;
  if (!review) throw new Error(`The imported review ${basics.id} has no version.`);
  for (const version of current ? versions : later) {
    review = version.pending ? withVersion(review, version, true) : withCommit(review, version);
  }
  return {
    ...withImportedFacts(review, before, after),
    updated: Math.max(updated, current?.updated ?? 0),
  };
}

async function store(tx: Transaction, current: Review | null, built: Review): Promise<void> {
  const quiet = { kind: 'recounted' } as const;
  const review = current
    ? await saveReview(tx, current, built, quiet)
    : await withTurns(tx, built, built, quiet);
  if (!current) {
    await tx.db.reviews.insert(review);
    await recount(tx, null, review);
  }
  await tx.record({ type: 'review.imported', data: { review, isNew: !current } });
}

/** For an outcome of a write to the depot, which has stored the versions' changes. */
export async function prepareImported(ctx: Context, imported: ImportedReview): Promise<FinalStep> {
  const { id, depot } = imported.basics;
  const stored = await ctx.db.reviews.findOne({ id });
  // It was obliterated meanwhile.
  if (!stored && imported.before) return () => Promise.resolve();

  const planned = build(stored, imported);
  const pushed = imported.versions.filter(({ pending }) => pending);
  const holders: string[] = [];
  for (const version of pushed) holders.push(...(await findHolders(ctx, planned, version)));
  const head = pushed.at(-1);
  const isOpen = tabOf(planned) === 'opened';
  const place = head && {
    projects: await findAffected(ctx, planned, head),
    paths: await pathsOfVersion(ctx, depot, head),
    owned: isOpen ? await findOwnersOfMerge(ctx, planned) : undefined,
  };

  return async (tx) => {
    const current = await tx.db.reviews.findOne({ id });
    let review = build(current, imported);
    if (place) {
      const owned = place.owned ? withOwnedFiles(review, place.owned) : review;
      const placed = withProjects(owned, place.projects, tx.actor.directory);
      const projects = withHolds(placed.projects, holders, review.author);
      // A project's default reviewers were never asked about a review that is closed.
      review = { ...(isOpen ? placed : review), projects, paths: place.paths };
    }
    for (const { pending, change, commit } of imported.versions) {
      await (pending
        ? linkToReview(tx, change, id)
        : linkCommitsToReview(tx, { depot, commits: [commit] }, id));
    }
    await store(tx, current, review);
  };
}

/** Call it after storing imported comments. It leaves the review's time of update alone. */
export async function countImportedComments(
  tx: Transaction,
  current: Review,
  writers: readonly string[],
): Promise<void> {
  const comments = await countComments(tx, `reviews/${current.id}`);
  const joined = writers.reduce(withParticipant, current);
  await saveReview(tx, current, { ...joined, comments }, { kind: 'recounted' });
}
