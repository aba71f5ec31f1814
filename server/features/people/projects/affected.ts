import type { Affected } from '../../../../models/contracts/people/projects.ts';
import type { Change } from '../../../../models/contracts/repositories/changes.ts';
import type { Review } from '../../../../models/contracts/reviews/reviews.ts';
import { projectsTouching, samplePaths } from '../../../../models/rules/people/projects.ts';
import { type BranchRef, toDepotFile } from '../../../../models/rules/repositories/depot-path.ts';
import type { Context } from '../../../core/context.ts';
import type { Span } from '../../../depot/depot.ts';

/** A review, a change or, for a push, only its branch. */
export type Work = BranchRef & (Pick<Review, 'author'> | Partial<Pick<Change, 'shelvedBy'>>);

export function peopleBehind({ actor }: Context, work: Work): (string | null)[] {
  // Someone who only adds a version does not count, or they could hide anyone's review.
  return ['author' in work ? work.author : (work.shelvedBy ?? actor.id)];
}

/** The projects that changes touch. A moved file counts where it was, too. */
export async function findAffected(
  ctx: Context,
  work: Work,
  ...spans: Span[]
): Promise<Affected[]> {
  const { directory } = ctx.actor;
  if (directory.liveProjects.length === 0) return [];
  const depot = ctx.app.depots.open(work.depot);
  const changes = spans.map(({ base, commit }) => depot.changedFiles(base, commit));
  const files = (await Promise.all(changes)).flat();
  const paths = files.flatMap(({ path, fromPath }) => (fromPath ? [path, fromPath] : [path]));
  const touching = (some: string[]): Affected[] =>
    projectsTouching(
      directory,
      some.map((path) => toDepotFile(work, path)),
      peopleBehind(ctx, work),
    );
  if (files.length > 0) return touching(paths);
  // A merge that changes no file still keeps its side from being merged anywhere in the branch.
  // It has nothing of a private project in it, though.
  return touching(samplePaths(directory, work)).filter(
    ({ id }) => !directory.projects.get(id)?.private,
  );
}
