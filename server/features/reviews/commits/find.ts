import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { FoundCommit } from '../../../../models/contracts/reviews/commits.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { splitDescription } from '../../../../models/rules/reviews/descriptions.ts';
import type { Context } from '../../../core/context.ts';
import { commitsOf, findCandidates } from '../reviews/index.ts';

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
  const isSought = (id: string): boolean =>
    prefixes.some((prefix) => id.startsWith(prefix.toLowerCase()));
  const changes = await findCandidates(ctx, prefixes);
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
