import type { Affected } from '../../../models/contracts/projects.ts';
import { type BranchRef, toDepotFile } from '../../../models/rules/depot-path.ts';
import { projectsTouching } from '../../../models/rules/projects.ts';
import type { Context } from '../../core/context.ts';
import type { Span } from '../../depot/depot.ts';

/** The projects that a change touches. A moved file counts where it was, too. */
export async function findAffected(
  { actor, app }: Context,
  place: BranchRef,
  { base, commit }: Span,
): Promise<Affected[]> {
  if (actor.directory.liveProjects.length === 0) return [];
  const files = await app.depots.open(place.depot).changedFiles(base, commit);
  const paths = files.flatMap(({ path, fromPath }) => (fromPath ? [path, fromPath] : [path]));
  return projectsTouching(
    actor.directory,
    paths.map((path) => toDepotFile(place, path)),
  );
}
