import type { Review, Version } from '../../../../../models/contracts/reviews/reviews.ts';
import { listedPaths } from '../../../../../models/rules/reviews/review-paths.ts';
import { headVersion } from '../../../../../models/rules/reviews/reviews.ts';
import type { Context } from '../../../../core/context.ts';
import { transact } from '../../../../core/transact.ts';
import { enqueueOnce, type TaskHandler } from '../../../../queue/tasks.ts';

declare module '../../../../../models/db/records.ts' {
  interface TaskPayloads {
    /** Stores the paths of the reviews with lower ids that were made without them. */
    'reviews.paths': { below: number };
  }
}

const BATCH_SIZE = 100;

/** A renamed file counts under both its names. */
export async function pathsOfVersion(
  { app }: Context,
  depot: string,
  { base, commit }: Pick<Version, 'base' | 'commit'>,
): Promise<string[]> {
  const files = await app.depots.open(depot).changedFiles(base, commit);
  return listedPaths(files.flatMap(({ path, fromPath }) => (fromPath ? [path, fromPath] : path)));
}

/** Asks Git once for each depot. */
async function pathsById({ app }: Context, reviews: Review[]): Promise<Map<number, string[]>> {
  const found = new Map<number, string[]>();
  for (const depot of new Set(reviews.map((review) => review.depot))) {
    const own = reviews.filter((review) => review.depot === depot);
    const paths = await app.depots.open(depot).pathsOf(own.map(headVersion));
    for (const [index, { id }] of own.entries()) found.set(id, listedPaths(paths[index] ?? []));
  }
  return found;
}

/** A migration cannot read Git, so it leaves this task. Nobody sees a change, so it has no event. */
export const storeMissingPaths: TaskHandler<'reviews.paths'> = {
  lane: 'care',
  async run(ctx, { below }): Promise<void> {
    const batch = await ctx.db.reviews.find(
      { id: { $lt: below }, paths: { $exists: false } },
      { sort: { id: -1 }, limit: BATCH_SIZE },
    );
    const last = batch.at(-1);
    if (!last) return;
    const found = await pathsById(ctx, batch);
    await transact(ctx, async (tx) => {
      const lacking = { id: { $in: [...found.keys()] }, paths: { $exists: false } };
      for (const review of await tx.db.reviews.find(lacking)) {
        await tx.db.reviews.replace({ id: review.id }, { ...review, paths: found.get(review.id) });
      }
      await enqueueOnce(tx, 'reviews.paths', { below: last.id });
    });
  },
};
