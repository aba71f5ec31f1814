import type { Affected } from '../../contracts/people/projects.ts';
import { isConfirmed } from '../people/confirmation.ts';
import type { Directory } from '../people/directory.ts';
import { placesIn, projectsTouching, samplePaths } from '../people/projects.ts';
import { type BranchRef, toDepotFile } from '../repositories/depot-path.ts';
import { decideRule, type RuleDecision } from './workflows.ts';

export interface Lineage {
  /** What refuses unreviewed commits on the new branch. */
  ruling: RuleDecision<'without_review'>;
  /** The branches that are at least as strict, so that the new one may start from their commits. */
  guarded: string[];
}

/** Null if a new branch would take unreviewed commits anyway. */
export function lineageOf(
  directory: Directory,
  place: BranchRef,
  { branches, user }: { branches: readonly string[]; user: string | null },
): Lineage | null {
  const affectedAt = (branch: string, path: string): Affected[] =>
    projectsTouching(directory, [toDepotFile({ ...place, branch }, path)], [user]);
  const ruled = samplePaths(directory, place)
    .map((path) => ({ path, affected: affectedAt(place.branch, path) }))
    .map((part) => ({ ...part, ruling: decideRule('without_review', directory, part.affected) }))
    .filter(({ ruling }) => ruling.value === 'reject');
  const [first] = ruled;
  if (!first) return null;

  const guarded = branches.filter((branch) =>
    ruled.every(({ path, affected }) => {
      // Anyone could put a strict project of their own over a free branch, after pushing to it.
      const trusted = placesIn(directory, affectedAt(branch, path))
        .filter(
          (one) =>
            isConfirmed(one.project, one.branch) ||
            affected.some(({ id }) => id === one.project.id),
        )
        .map((one) => ({ id: one.project.id, branches: [one.branch.id] }));
      return decideRule('without_review', directory, trusted).value === 'reject';
    }),
  );
  return { ruling: first.ruling, guarded };
}
