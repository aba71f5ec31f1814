import type { Affected } from '../../../models/contracts/teams/projects.ts';
import { type BranchRef, toDepotFile } from '../../../models/rules/files/depot-path.ts';
import { projectsTouching } from '../../../models/rules/teams/projects.ts';
import type { Context } from '../../core/context.ts';
import type { Span } from '../../depot/depot.ts';

/** The projects that changes touch. A moved file counts where it was, too. */
export async function findAffected(
  { actor, app }: Context,
  place: BranchRef,
  ...spans: Span[]
): Promise<Affected[]> {
  if (actor.directory.liveProjects.length === 0) return [];
  const depot = app.depots.open(place.depot);
  const changes = spans.map(({ base, commit }) => depot.changedFiles(base, commit));
  const files = (await Promise.all(changes)).flat();
  const paths = files.flatMap(({ path, fromPath }) => (fromPath ? [path, fromPath] : [path]));
  return projectsTouching(
    actor.directory,
    paths.map((path) => toDepotFile(place, path)),
  );
}
