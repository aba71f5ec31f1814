// Finds the work that a private project's paths cover and that it does not hold yet.

import type { Project } from '../../../../models/contracts/people/projects.ts';
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import { type Review, ReviewTab } from '../../../../models/contracts/reviews/reviews.ts';
import { parsePath } from '../../../../models/rules/people/branch-paths.ts';
import { isHeldBy } from '../../../../models/rules/people/privacy.ts';
import { branchesTouched } from '../../../../models/rules/people/projects.ts';
import { toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import { fieldFacet } from '../../../../models/rules/reviews/review-criteria.ts';
import { withFacets } from '../../../../models/rules/reviews/review-keys.ts';
import type { Context } from '../../../core/context.ts';
import type { Span } from '../../../depot/depot.ts';

const BATCH_SIZE = 200;
const COMMIT_ID = /^(?:[\da-f]{40}|[\da-f]{64})$/;

export async function depotsOf({ db }: Context, { branches }: Project): Promise<string[]> {
  const named = branches.flatMap(({ paths }) => paths.map((line) => parsePath(line).depot));
  return db.depots.distinct('name', { name: { $in: named }, status: 'ready' });
}

/** Every commit counts, since a fetch also shows what a later commit reverts. */
function spansOf({ base, commit, lineage }: Change): Span[] {
  const commits = lineage.length > 1 ? lineage.filter((id) => COMMIT_ID.test(id)) : [];
  return [{ base, commit }, ...commits.map((id) => ({ base: null, commit: id }))];
}

/** The depot paths that each of one depot's changes touches, by its number. */
export async function filesOfChanges(
  { app }: Context,
  depot: string,
  changes: readonly Change[],
): Promise<Map<number, string[]>> {
  const spans = changes.flatMap((change) => spansOf(change).map((span) => ({ ...span, change })));
  const paths = await app.depots.open(depot).pathsOf(spans);
  const files = new Map<number, string[]>();
  for (const [index, { change }] of spans.entries()) {
    const touched = (paths[index] ?? []).map((path) => toDepotFile(change, path));
    files.set(change.id, (files.get(change.id) ?? []).concat(touched));
  }
  return files;
}

/** The reviews that have any of these facets, a batch at a time. */
export async function* reviewsWith({ db }: Context, facet: string): AsyncGenerator<Review[]> {
  const query = withFacets([facet], ReviewTab.options);
  for (let below = Number.MAX_SAFE_INTEGER; ; ) {
    const batch = await db.reviews.find(
      { ...query, id: { $lt: below } },
      { sort: { id: -1 }, limit: BATCH_SIZE },
    );
    const last = batch.at(-1);
    if (!last) return;
    yield batch;
    below = last.id;
  }
}

/** Any version counts, not only the latest. */
export async function* reviewsToHold(ctx: Context, project: Project): AsyncGenerator<Review[]> {
  const { directory } = ctx.actor;
  for (const depot of await depotsOf(ctx, project)) {
    for await (const batch of reviewsWith(ctx, fieldFacet('depot', depot))) {
      const free = batch.filter(
        ({ projects }) =>
          !isHeldBy(projects, project.id) &&
          !projects.some(({ id, released }) => id === project.id && released),
      );
      const ids = free.flatMap(({ versions }) => versions.map(({ change }) => change));
      const changes = await ctx.db.changes.find({ id: { $in: ids } });
      const files = await filesOfChanges(ctx, depot, changes);
      yield free.filter((review) => {
        const touched = review.versions.flatMap(({ change }) => files.get(change) ?? []);
        return branchesTouched(directory, project, touched, [review.author]).length > 0;
      });
    }
  }
}
