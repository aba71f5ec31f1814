// Git is never asked to complete an id, since it would count hidden commits too.
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { FoundCommit } from '../../../../models/contracts/reviews/commits.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import type { Context } from '../../../core/context.ts';
import { listDepots, visibleChanges } from '../../repositories/index.ts';

/** The visible changes that may have one of the commits: submitted ones, then the oldest first. */
async function findCandidates(ctx: Context, starts: RegExp[]): Promise<Change[]> {
  const depot = { $in: (await listDepots(ctx)).map(({ name }) => name) };
  const [submitted, pending] = await Promise.all([
    ctx.db.changes.find({ depot, status: 'submitted', commit: { $in: starts } }),
    ctx.db.changes.find({ depot, status: 'pending', lineage: { $in: starts } }),
  ]);
  return visibleChanges(ctx, [...submitted, ...pending.sort((a, b) => a.id - b.id)]);
}

/** A pending change's `lineage` also holds Change-Ids that its pusher chose, so Git has the say. */
async function commitsOf(ctx: Context, change: Change): Promise<{ id: string; message: string }[]> {
  const { depot, base, commit, status, lineage, description } = change;
  if (status === 'submitted' || lineage.length === 1) return [{ id: commit, message: description }];
  return ctx.app.depots.open(depot).listCommits({ heads: [commit], excluding: base ? [base] : [] });
}

function versionOf(change: Change, reviews: readonly Review[]): FoundCommit['review'] {
  const review = change.status === 'pending' && reviews.find(({ id }) => id === change.review);
  if (!review) return null;
  const version = review.versions.findIndex((one) => one.change === change.id) + 1;
  return version > 0 ? { id: review.id, version } : null;
}

/**
 * The commits that the actor may see whose ids start with one of the `prefixes`. Each is shown as
 * its submitted change, or else in the first version that has it, or else in its shelved change.
 */
export async function findCommits(
  ctx: Context,
  prefixes: readonly string[],
): Promise<FoundCommit[]> {
  const starts = prefixes.map((prefix) => new RegExp(`^${prefix.toLowerCase()}`));
  const isSought = (id: string): boolean => starts.some((start) => start.test(id));
  const changes = await findCandidates(ctx, starts);
  const ids = changes.flatMap(({ status, review }) => (status === 'pending' && review) || []);
  const reviews = ids.length > 0 ? await ctx.db.reviews.find({ id: { $in: ids } }) : [];
  const places = changes.map((change) => ({ change, review: versionOf(change, reviews) }));
  const isShelf = ({ change, review }: (typeof places)[number]): number =>
    Number(change.status === 'pending' && review === null);

  const found = new Map<string, FoundCommit>();
  for (const { change, review } of places.sort((a, b) => isShelf(a) - isShelf(b))) {
    const { depot, branch } = change;
    const isNew = (id: string): boolean => isSought(id) && !found.has(`${depot} ${id}`);
    if (![change.commit, ...change.lineage].some(isNew)) continue;
    const commits = await commitsOf(ctx, change);
    for (const { id: commit, message } of commits.filter(({ id }) => isNew(id))) {
      const alone = commits.length > 1 ? `/${commit}` : '';
      const url = review
        ? `/reviews/${review.id}/v${review.version}${alone}`
        : `/changes/${change.id}`;
      const { title } = splitDescription(message);
      found.set(`${depot} ${commit}`, {
        commit,
        depot,
        branch,
        title,
        change: change.id,
        review,
        url,
      });
    }
  }
  return [...found.values()];
}
